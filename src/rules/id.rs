//! String ids that are cheap to copy, and tables of definitions by id.

use bevy::ecs::intern::Interner;

/// Definitions by id, in the order in which their file lists them.
pub type Registry<Id, Definition> = indexmap::IndexMap<Id, Definition, fnv::FnvBuildHasher>;

/// Interns an id's text: returns the one copy of it, which lasts as long as the program runs.
pub fn intern(text: &str) -> &'static str {
    static IDS: Interner<str> = Interner::new();
    IDS.intern(text).0
}

/// Defines an id: a string that is saved and read as itself, and can be written in code as `Name("text")`.
macro_rules! define_id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
        pub struct $name(pub &'static str);

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                <String as serde::Deserialize>::deserialize(deserializer).map(|text| Self($crate::rules::id::intern(&text)))
            }
        }
    };
}
pub(crate) use define_id;
