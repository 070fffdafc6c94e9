//! Writes a module's JavaScript glue, and compresses it. This runs wasm-bindgen at the locked version, so
//! that nobody has to install the matching command.

use std::fs;
use std::path::Path;

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

const ZSTD_LEVEL: i32 = 19;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [module, folder] = &arguments[..] else { bail!("give a module and a folder for its glue") };
    Bindgen::new()
        .input_path(module)
        .out_name("glue")
        .no_modules(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)?;
    let folder = Path::new(folder);
    let compressed = zstd::bulk::compress(&fs::read(folder.join("glue_bg.wasm"))?, ZSTD_LEVEL)?;
    Ok(fs::write(folder.join("glue_bg.wasm.zst"), compressed)?)
}
