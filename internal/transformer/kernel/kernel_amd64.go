//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

func inAssembly() (kernels []*Kernel) {
	has := &cpu.X86
	if !has.HasAVX2 || !has.HasFMA {
		return nil
	}
	if has.HasAVX512F && has.HasAVX512VNNI {
		kernels = append(kernels, &Kernel{Name: "avx512-vnni", AddNorm: addNormAVX512, GELU: geluAVX512, Softmax: softmaxAVX512, Product: productAVX512,
			hadamard: hadamardAVX512, bounds: boundsAVX512, round: roundAVX512, multiply: multiplyAVX512, tileRows: maxTileRows, zero: 128})
	}
	return append(kernels, &Kernel{Name: "avx2", AddNorm: addNormAVX2, GELU: geluAVX2, Softmax: softmaxAVX2, Product: productAVX2,
		hadamard: hadamardAVX2, bounds: boundsAVX2, round: roundAVX2, multiply: multiplyAVX2, tileRows: 3})
}
