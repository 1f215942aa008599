pub fn open(_: Option<crate::rules::Seed>, _: Option<super::args::WindowCommand>) -> Result<(), super::Error> {
    Ok(())
}
