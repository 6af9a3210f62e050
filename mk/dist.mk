.PHONY: dist test-dist

dist:
	go run ./tools/dist

test-dist: dist $(NODE_TOOLS) $(SERVER)
	go test -tags e2e,dist -count=1 ./e2e -run '^TestRelease(Archive|FromAClone)$$'
