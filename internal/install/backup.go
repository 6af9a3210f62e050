package install

type backup struct{}
