profle: core
