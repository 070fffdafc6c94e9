//! The `segdist` binary. Its commands are in the library, beside the private parts that they use.

fn main() -> std::process::ExitCode {
    segdist::cli::main()
}
