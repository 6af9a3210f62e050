openapi: 3.0.3
paths:
  /a:
	get: {}
