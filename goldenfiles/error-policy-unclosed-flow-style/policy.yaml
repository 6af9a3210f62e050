{version: 1, optIn: true
