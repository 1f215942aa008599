fn main() -> std::process::ExitCode {
    silkmaw::main()
}
