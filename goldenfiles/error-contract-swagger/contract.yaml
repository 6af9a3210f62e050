swagger: "2.0"
paths: {}
