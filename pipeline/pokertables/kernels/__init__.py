"""Pure counting kernels, handed their lookups. No I/O."""
