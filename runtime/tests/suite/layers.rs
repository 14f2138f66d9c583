//! Each module imports only from its own row of the table in `docs/architecture.md`, and from those above.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

/// The folders of the crates that are checked. The table calls each `cgt-` and its folder.
const CRATES: &[&str] = &["runtime", "stdlib", "lang"];

#[test]
fn no_module_imports_from_a_later_row() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let table = read(&root.join("docs/architecture.md"));
    let check = |name| faults(&root.join(name).join("src"), &rows(&table, &format!("cgt-{name}")));
    let faults = Vec::from_iter(CRATES.iter().flat_map(check));
    assert!(faults.is_empty(), "docs/architecture.md is not true:\n{}", faults.join("\n"));
}

#[test]
fn imports_are_found_in_groups_and_not_in_comments() {
    let code =
        "use crate::{a::{b, c}, D, e::f as g}; // crate::h\n crate::i::j(k, l); $crate::m!();";
    assert_eq!(names_after("crate", &tokens(code)), ["a", "D", "e", "i", "m"]);
}

/// The row of each folder that the table gives a crate.
fn rows<'a>(table: &'a str, name: &str) -> HashMap<&'a str, usize> {
    let (mut rows, mut current) = (HashMap::new(), "");
    for (row, line) in table.lines().enumerate() {
        let ["", first, folders, _, ""] = Vec::from_iter(line.split('|'))[..] else { continue };
        current = first.split('`').nth(1).unwrap_or(current);
        if current == name {
            rows.extend(folders.split('`').skip(1).step_by(2).map(|folder| (folder, row)));
        }
    }
    rows
}

fn faults(src: &Path, rows: &HashMap<&str, usize>) -> Vec<String> {
    let mut files = Vec::new();
    for path in rust_files(src) {
        let inner = path.strip_prefix(src).unwrap().with_extension("");
        let module = inner.iter().next().unwrap().to_str().unwrap().to_owned();
        // So many `super` lead to the crate's root, except from a module of tests within the file.
        let to_root = "super::".repeat(inner.iter().filter(|&part| part != "mod").count());
        let text = read(&path);
        let (code, tests) = text.split_once("mod tests {").unwrap_or((&text, ""));
        if module != "lib" && module != "main" {
            files.push((module, path, tokens(&(code.replace(&to_root, "crate::") + tests))));
        }
    }

    // The module behind each name at the crate's root: macros, re-exports and the modules themselves.
    let mut owners = HashMap::new();
    for (module, _, code) in &files {
        let macros = code.windows(3).filter(|it| it[0] == "macro_rules");
        owners.extend(macros.map(|it| (it[2].as_str(), module.as_str())));
    }
    let lib = tokens(&read(&src.join("lib.rs")));
    for statement in lib.split(|token| token == ";") {
        let names = statement.iter().skip_while(|&token| token != "use").map(String::as_str);
        let mut names = names.skip_while(|name| ["use", "crate", "self", ":"].contains(name));
        if let Some(module) = names.next().filter(|&module| rows.contains_key(module)) {
            owners.extend(names.map(|name| (name, module)));
        }
    }
    owners.extend(rows.keys().map(|&module| (module, module)));

    let mut faults = Vec::new();
    for (module, path, code) in &files {
        let Some(row) = rows.get(module.as_str()) else {
            faults.push(format!("the table lacks `{module}`, in {}", src.display()));
            continue;
        };
        for name in names_after("crate", code) {
            if name == "*" || owners.get(name).and_then(|&it| rows.get(it)) > Some(row) {
                faults.push(format!("{} uses `crate::{name}`, from a later row", path.display()));
            }
        }
    }
    faults.dedup();
    faults
}

/// The second name of each path that starts with `first`, including the paths in a group.
fn names_after<'a>(first: &str, tokens: &'a [String]) -> Vec<&'a str> {
    let mut names = Vec::new();
    for start in (3..tokens.len()).filter(|&at| tokens[at - 3..at] == [first, ":", ":"]) {
        let mut depth = 0;
        for (before, token) in tokens[start - 1..].iter().zip(&tokens[start..]) {
            match token.as_str() {
                "{" => depth += 1,
                "}" => depth -= 1,
                name if depth == 0 || depth == 1 && (before == "{" || before == ",") => {
                    names.push(name)
                }
                _ => {}
            }
            if depth == 0 {
                break;
            }
        }
    }
    names
}

/// The words and the marks of punctuation, without comments.
fn tokens(code: &str) -> Vec<String> {
    let mut spaced = String::new();
    for line in code.lines() {
        for letter in line.split("//").next().unwrap().chars().chain([' ']) {
            match letter.is_alphanumeric() || letter == '_' {
                true => spaced.push(letter),
                false => spaced.extend([' ', letter, ' ']),
            }
        }
    }
    spaced.split_whitespace().map(String::from).collect()
}

fn rust_files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| rust_files(&entry.unwrap().path())).collect(),
        Err(_) => Vec::from_iter(path.extension().filter(|&it| it == "rs").map(|_| path.into())),
    }
}

fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}
