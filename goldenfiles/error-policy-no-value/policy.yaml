profile:
optIn: true
