//go:build purego || !amd64

package kernel

func inAssembly() []*Kernel { return nil }
