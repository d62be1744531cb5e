//! Confinement and measurement, through the real binary: in both modes, as root and as an
//! ordinary user. Hostile programs are bounded, and aim only at what the test has set up.

mod confinement;
mod copies;
mod fixture;
mod hosts;
mod languages;
mod lifetime;
mod memory;
mod private;
mod streams;
mod time;
