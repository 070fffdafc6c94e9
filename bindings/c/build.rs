//! Names the shared library, so that a program doesn't record the path that it was linked from.

fn main() {
    let target = |key: &str| std::env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default();
    // It has no version, since no release breaks an earlier one's programs, and Android allows none.
    if target("FAMILY") == "unix" && target("VENDOR") != "apple" {
        println!("cargo::rustc-link-arg-cdylib=-Wl,-soname,libsegdist.so");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
