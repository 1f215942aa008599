//! Checks the names of saved fields and variants against a kept list, since they are part of the save format.
//!
//! To rename one in Rust, keep its name in the file with `#[serde(rename = "...")]`.

use std::collections::BTreeSet;
use std::path::Path;

use syn::{Attribute, Fields, Ident, Item, Meta};

/// What is inside the brackets of each attribute with this name.
fn attribute_arguments<'a>(attributes: &'a [Attribute], name: &'a str) -> impl Iterator<Item = String> {
    attributes.iter().filter_map(move |attribute| match &attribute.meta {
        Meta::List(list) if list.path.is_ident(name) => Some(list.tokens.to_string()),
        _ => None,
    })
}

/// The name that a field or variant is saved under, allowing for `#[serde(rename)]`.
fn saved_name(name: &Ident, attributes: &[Attribute]) -> String {
    let renamed = attribute_arguments(attributes, "serde")
        .find_map(|it| Some(it.split_once("rename = \"")?.1.split('"').next()?.into()));
    renamed.unwrap_or(name.to_string())
}

/// The saved names of some named fields.
fn field_names(fields: &Fields) -> Vec<String> {
    fields.iter().filter_map(|field| Some(saved_name(field.ident.as_ref()?, &field.attrs))).collect()
}

/// The names in an item, if it is one that can be saved and loaded. The type's own name is not among them.
fn names_in(item: &Item) -> Option<String> {
    let (attributes, names) = match item {
        Item::Struct(item) => (&item.attrs, field_names(&item.fields)),
        Item::Enum(item) => {
            let variants =
                item.variants.iter().map(|it| [vec![saved_name(&it.ident, &it.attrs)], field_names(&it.fields)]);
            (&item.attrs, variants.flatten().flatten().collect())
        }
        _ => return None,
    };
    let derived: String = attribute_arguments(attributes, "derive").collect();
    (derived.contains("Serialize") && derived.contains("Deserialize") && !names.is_empty())
        .then(|| names.join(" ") + "\n")
}

/// Collects the saved names of every saveable type in a source file or folder.
fn names_under(path: &Path) -> BTreeSet<String> {
    if let Ok(folder) = path.read_dir() {
        return folder.flat_map(|entry| names_under(&entry.unwrap().path())).collect();
    }
    let source = std::fs::read_to_string(path).ok().filter(|_| path.extension() == Some("rs".as_ref()));
    syn::parse_file(&source.unwrap_or_default()).unwrap().items.iter().filter_map(names_in).collect()
}

#[test]
fn no_name_in_a_saved_type_has_changed() {
    let names = names_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    crate::testing::catalogue::assert_matches_golden_file("saved-names.txt", &String::from_iter(names));
}
