package generator

import "testing"

func BenchmarkGenerate(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		g, err := New(Input{}, Input{}, Saved{})
		if err == nil {
			_, err = g.All()
		}
		if err != nil {
			b.Fatal(err)
		}
	}
}
