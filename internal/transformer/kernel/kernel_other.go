//go:build purego || !(amd64 || arm64)

package kernel

func inAssembly() []*Kernel { return nil }
