openapi: 3.0.3
paths:
  /a: {$ref: "#/components/pathItems/Thign"}
components: {pathItems: {Thing: {}}}
