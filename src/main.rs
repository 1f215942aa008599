fn main() -> impl std::process::Termination {
    silkmaw::main()
}
