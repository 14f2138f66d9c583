//! `cgt-bindgen MODULE FOLDER` does what the command `wasm-bindgen` would, which need not be installed. It also
//! packs the module with xz, which leaves 30% less than a server's gzip.

mod order;

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use lzma_rust2::{CheckType, XzOptions, XzWriter};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, module, folder] = &Vec::from_iter(std::env::args())[..] else {
        return Err("the arguments are a module and a folder".into());
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).web(true)?.typescript(true).omit_default_module_path(true);
    bindgen.generate(folder)?;
    let written = Path::new(folder).join(format!("{}_bg.wasm", bindgen.stem()?));
    let module = order::by_name(&fs::read(&written)?)?;
    fs::write(&written, &module)?;

    let mut options = XzOptions::with_preset(6);
    // The code has no alignment, and long repeats.
    (options.lzma_options.pb, options.lzma_options.lc) = (0, 4);
    options.lzma_options.nice_len = 273;
    options.set_check_sum_type(CheckType::Crc32);
    let mut packed = XzWriter::new(File::create(written.with_extension("xz"))?, options)?;
    packed.write_all(&module)?;
    packed.finish()?;
    Ok(())
}
