//! `cgt-bindgen MODULE FOLDER` does what the command `wasm-bindgen` would, which need not be installed.

mod order;

use std::fs;
use std::path::Path;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, module, folder] = &Vec::from_iter(std::env::args())[..] else {
        return Err("the arguments are a module and a folder".into());
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).web(true)?.typescript(true).generate(folder)?;
    let written = Path::new(folder).join(format!("{}_bg.wasm", bindgen.stem()?));
    Ok(fs::write(&written, order::by_name(&fs::read(&written)?)?)?)
}
