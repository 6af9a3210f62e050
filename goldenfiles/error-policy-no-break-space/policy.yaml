version: 1
profile: core
