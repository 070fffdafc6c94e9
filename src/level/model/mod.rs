//! What a level is: shapes on named layers.

pub mod label;
pub mod lattice;
pub mod level;
pub mod limits;
pub mod remark;
pub mod role;
pub mod rounding;
pub mod store;
