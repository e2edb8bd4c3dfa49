package kernel

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func eachKernel(t *testing.T, test func(t *testing.T, k *Kernel, random func(n int, spread float64) []float32)) {
	for _, k := range Available() {
		source := rand.New(rand.NewPCG(1, 2))
		t.Run(k.Name, func(t *testing.T) {
			test(t, k, func(n int, spread float64) []float32 {
				x := make([]float32, n)
				for i := range x {
					x[i] = float32(source.NormFloat64() * spread)
				}
				return x
			})
		})
	}
}

// CI sets KERNELS where it emulates a processor, so that no kernel goes untested unseen.
func TestTheProcessorGetsItsKernels(t *testing.T) {
	var names []string
	for _, k := range Available() {
		names = append(names, k.Name)
	}
	assert.Equal(t, "go", names[len(names)-1])
	if want := os.Getenv("KERNELS"); want != "" {
		assert.Equal(t, want, strings.Join(names, ","))
	}
}

func matrix(k *Kernel, weights, bias []float32) *Matrix {
	in, tile := len(weights)/len(bias), new(Tile)
	m := NewMatrix(in, len(bias))
	for o := range bias {
		k.SetWeights(m, o, weights[o*in:][:in], tile)
		m.SetBias(o, bias[o])
	}
	return m
}

func apply(k *Kernel, m *Matrix, x []float32) []float32 {
	rows := len(x) / m.in
	dst := make([]float32, (rows+SpareRows)*m.out)
	k.Multiply(dst, x, m, new(Tile))
	return dst[:rows*m.out]
}

func dot(a, b []float32) (sum float64) {
	for i := range a {
		sum += float64(a[i]) * float64(b[i])
	}
	return sum
}

func TestMultiplyIsNearToFloatsAndTakesEachRowAlone(t *testing.T) {
	eachKernel(t, func(t *testing.T, k *Kernel, random func(int, float64) []float32) {
		const in, out = 96, 64
		weights, bias := random(in*out, 0.1), random(out, 1)
		m := matrix(k, weights, bias)
		for rows := 1; rows <= 2*maxTileRows+1; rows++ {
			x := random(rows*in, 1)
			for i := range x {
				x[i] += float32(i / in % 3) // ranges that are not around 0
			}
			got := apply(k, m, x)
			for r := range rows {
				row := x[r*in:][:in]
				require.Equal(t, apply(k, m, row), got[r*out:][:out], "row %d of %d", r, rows)
				for o := range out {
					require.InDelta(t, dot(row, weights[o*in:])+float64(bias[o]), got[r*out+o], 0.15, "row %d of %d", r, rows)
				}
			}
		}
	})
}

func TestMultiplyDoesNotSaturateAtTheLargestBytes(t *testing.T) {
	eachKernel(t, func(t *testing.T, k *Kernel, random func(int, float64) []float32) {
		const in, out, rows = MaxWidth, panel, 5
		bytes := func(n int) []float32 {
			x := random(n*in, 100)
			for i := range x {
				x[i] = float32(math.Round(float64(min(max(x[i], -127), 127))))
			}
			copy(x, slices.Repeat([]float32{127}, in-1))
			copy(x[in-1:], slices.Repeat([]float32{-127}, in))
			x[2*in-1] = 127
			// The transform is its own inverse, so these are the bytes that are multiplied.
			hadamard(x, x)
			for i := range x {
				x[i] /= Width
			}
			return x
		}
		weights, x := bytes(out), bytes(rows)
		got := apply(k, matrix(k, weights, make([]float32, out)), x)
		for i := range got {
			want := dot(x[i/out*in:][:in], weights[i%out*in:])
			require.InDelta(t, want, got[i], 16.0/Width, "output %d", i) // two steps of a float32 near 127·255·in
		}
	})
}

func TestOneLargeInputDoesNotDrownTheOthers(t *testing.T) {
	eachKernel(t, func(t *testing.T, k *Kernel, random func(int, float64) []float32) {
		x, weights := random(8*Width, 1), make([]float32, 8*Width*panel)
		x[0] = 30
		for o := range panel {
			weights[o*len(x)+Width+o] = 1
		}
		// Rounded as they are, they would be up to 0.06 off.
		assert.InDeltaSlice(t, x[Width:][:panel], apply(k, matrix(k, weights, make([]float32, panel)), x), 0.04)
	})
}

func TestHadamard(t *testing.T) {
	eachKernel(t, func(t *testing.T, k *Kernel, random func(int, float64) []float32) {
		x, got, want := random(2*Width, 1), make([]float32, 2*Width), make([]float32, 2*Width)
		for i := range want {
			for j, v := range x[i/Width*Width:][:Width] {
				want[i] += v * float32(1-2*(bits.OnesCount(uint(i&j))%2))
			}
		}
		k.hadamard(got, x)
		assert.InDeltaSlice(t, want, got, 1e-5)
	})
}

func TestZerosSurviveRounding(t *testing.T) {
	eachKernel(t, func(t *testing.T, k *Kernel, _ func(int, float64) []float32) {
		bias := slices.Repeat([]float32{3}, panel)
		assert.Equal(t, bias, apply(k, matrix(k, make([]float32, Width*panel), bias), make([]float32, Width)))
	})
}

func TestQuantizeRoundsToTheNearestStep(t *testing.T) {
	eachKernel(t, func(t *testing.T, k *Kernel, random func(int, float64) []float32) {
		for largest := range 2 * Width {
			x, bytes := random(2*Width, 1), make([]byte, 2*Width)
			x[largest] = float32(largest%2*20 - 10)
			scale := k.Quantize(bytes, x)
			require.InDelta(t, 10.0/127, scale, 1e-7)
			for i, b := range bytes {
				require.InDelta(t, x[i], float32(int8(b))*scale, float64(scale)*0.501)
			}
		}
	})
}

func TestAddNorm(t *testing.T) {
	eachKernel(t, func(t *testing.T, k *Kernel, random func(int, float64) []float32) {
		const n, epsilon = 3 * Width, 0.5
		x, y, gain, bias := random(n, 2), random(n, 1), random(n, 1), random(n, 1)
		var mean, variance float64
		for i := range x {
			x[i] += 5
			mean += float64(x[i]+y[i]) / n
		}
		for i := range x {
			variance += math.Pow(float64(x[i]+y[i])-mean, 2) / n
		}
		want := make([]float64, n)
		for i := range x {
			want[i] = (float64(x[i]+y[i])-mean)/math.Sqrt(variance+epsilon)*float64(gain[i]) + float64(bias[i])
		}
		k.AddNorm(x, y, gain, bias, epsilon)
		assert.InDeltaSlice(t, want, x, 1e-5)
	})
}

func TestGELU(t *testing.T) {
	eachKernel(t, func(t *testing.T, k *Kernel, random func(int, float64) []float32) {
		x := append(random(30*Width, 3), random(Width, 30)...)
		want := make([]float64, len(x))
		for i, v := range x {
			want[i] = float64(v) * (1 + math.Erf(float64(v)/math.Sqrt2)) / 2
		}
		k.GELU(x)
		assert.InDeltaSlice(t, want, x, 3e-4)
	})
}

func TestSoftmax(t *testing.T) {
	eachKernel(t, func(t *testing.T, k *Kernel, random func(int, float64) []float32) {
		for rows, spread := range map[int]float64{1: 1, 7: 3, 20: 100} {
			x := random(rows*Lanes, spread)
			want, sums := make([]float64, len(x)), [Lanes]float64{}
			for i, v := range x {
				sums[i%Lanes] += math.Exp2(float64(v))
			}
			for i, v := range x {
				want[i] = math.Exp2(float64(v)) / sums[i%Lanes]
			}
			k.Softmax(x)
			assert.InDeltaSlice(t, want, x, 1e-5)
		}
	})
}

func TestProduct(t *testing.T) {
	eachKernel(t, func(t *testing.T, k *Kernel, random func(int, float64) []float32) {
		const dstRow, aRow, aColumn, bRow, depth, untouched = 40, 3, 50, 20, 7, 99
		for rows := 1; rows < 10; rows++ {
			a, b := random(depth*aColumn, 1), random(depth*bRow, 1)
			dst := slices.Repeat([]float32{untouched}, 20*dstRow)
			k.Product(dst, dstRow, a, aRow, aColumn, b, bRow, rows, depth)
			for i, got := range dst {
				r, lane := i/dstRow, i%dstRow
				if lane >= Lanes || r >= rows+SpareRows {
					require.EqualValues(t, untouched, got)
				} else if r < rows {
					var want float32
					for d := range depth {
						want += a[r*aRow+d*aColumn] * b[d*bRow+lane]
					}
					require.InDelta(t, want, got, 1e-5)
				}
			}
		}
	})
}
