package emit

import (
	"bytes"

	"github.com/dave/jennifer/jen"
)

// Routes is the Go package that pcgen's own Server client is built on. Its API is the same for every contract.
func (e *Emitter) Routes() ([]byte, error) {
	file := jen.NewFile("routes")
	file.HeaderComment(generatedNotice)
	file.PackageComment("Package routes lists the operations of the PowerContext Server's API.")

	file.Comment("Route is where an operation is served. Path may hold {name} parameters.")
	file.Type().Id("Route").Struct(jen.List(jen.Id("Method"), jen.Id("Path")).String())

	file.Comment("Lookup finds the route of an operationId.")
	file.Func().Id("Lookup").Params(jen.Id("operation").String()).Params(jen.Id("Route"), jen.Bool()).Block(
		jen.List(jen.Id("route"), jen.Id("ok")).Op(":=").Id("table").Index(jen.Id("operation")),
		jen.Return(jen.Id("route"), jen.Id("ok")),
	)

	lines := jen.Options{Open: "{", Close: "}", Separator: ",", Multi: true}
	var headers, table []jen.Code
	for name, value := range e.plan.Headers.Members {
		headers = append(headers, jen.Lit(name.Text).Op(":").Lit(value.Text))
	}
	for _, route := range e.plan.Operations {
		table = append(table, jen.Lit(route.Operation).Op(":").Values(jen.Lit(route.Method), jen.Lit(route.Path)))
	}
	file.Comment("Headers are sent with every request.")
	file.Func().Id("Headers").Params().Map(jen.String()).String().Block(jen.Return(jen.Map(jen.String()).String().Custom(lines, headers...)))
	file.Line()
	file.Var().Id("table").Op("=").Map(jen.String()).Id("Route").Custom(lines, table...)

	var out bytes.Buffer
	err := file.Render(&out)
	return out.Bytes(), err
}
