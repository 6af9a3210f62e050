openapi: 3.1.0
info: {title: PowerContext API, version: 1.0.0}
