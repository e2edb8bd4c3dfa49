package lang

import "testing"

func BenchmarkFirstUse(b *testing.B) {
	for _, code := range Codes() {
		b.Run(code, func(b *testing.B) {
			for b.Loop() {
				open(code, nil).Words("a b")
			}
		})
	}
}
