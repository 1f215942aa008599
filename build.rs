//! Picks two faces out of the fonts crate, so that the rest of it stays out of the binary.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let out = std::path::PathBuf::from(std::env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    for face in ["LibertinusSerif-Regular", "LibertinusSerif-Italic"] {
        // The crate does not name its fonts, but each holds its own PostScript name.
        let is_the_face = |font: &&[u8]| font.windows(face.len()).any(|bytes| bytes == face.as_bytes());
        let font = typst_assets::fonts().find(is_the_face).expect("typst-assets has Libertinus Serif");
        std::fs::write(out.join(face).with_extension("otf"), font).expect("OUT_DIR is writable");
    }
}
