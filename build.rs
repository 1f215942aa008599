//! Picks two faces out of the fonts crate, so that the rest of it stays out of the binary.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// The everyday letters of Latin (Vietnamese too), Greek, Cyrillic and Hebrew, with punctuation.
const KEPT: &str = "20-17f,1a0-1b0,218-21b,386-3ce,400-45f,490-491,5d0-5ea,1ea0-1ef9,2010-2027,20ac,2212";

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-env-changed=SILKMAW_CUT_FONTS");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    for face in ["LibertinusSerif-Regular", "LibertinusSerif-Italic"] {
        // The crate does not name its fonts, but each holds its own PostScript name.
        let is_the_face = |font: &&[u8]| font.windows(face.len()).any(|bytes| bytes == face.as_bytes());
        let font = typst_assets::fonts().find(is_the_face).expect("typst-assets has Libertinus Serif");
        let file = out.join(face).with_extension("otf");
        fs::write(&file, font).expect("OUT_DIR is writable");
        if env::var_os("SILKMAW_CUT_FONTS").is_some() {
            cut(&file);
        }
    }
}

/// For the download, which has no use for small capitals or rare letters.
fn cut(font: &Path) {
    let smaller = font.with_extension("cut");
    let mut subset = Command::new("hb-subset");
    subset
        .arg(font)
        .args(["--unicodes", KEPT, "--layout-features=kern,liga", "--desubroutinize", "--output-file"])
        .arg(&smaller);
    assert!(subset.status().expect("SILKMAW_CUT_FONTS needs HarfBuzz's hb-subset").success(), "hb-subset failed");
    fs::rename(smaller, font).expect("OUT_DIR is writable");
}
