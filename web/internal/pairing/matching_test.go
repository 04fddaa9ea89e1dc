package pairing

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"testing"
)

// lightest finds the least weight of a perfect matching by trying every subset.
func lightest(weights [][]int64) int64 {
	least := make([]int64, 1<<len(weights))
	for set := uint(1); set < uint(len(least)); set++ {
		least[set] = math.MaxInt64 / 2
		i := bits.TrailingZeros(set)
		for j := i + 1; j < len(weights); j++ {
			if set>>j&1 == 1 {
				least[set] = min(least[set], least[set&^(1<<i|1<<j)]+weights[i][j])
			}
		}
	}
	return least[len(least)-1]
}

func TestMatchFindsTheLightestMatching(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for trial := range 3000 {
		// Points in clusters make odd cycles of light edges, and so nested blossoms.
		n, spread := 2*random.IntN(7), []int64{2, 10, 1000}[trial%3]
		weights, at := make([][]int64, n), make([]int64, n)
		for i := range n {
			weights[i], at[i] = make([]int64, n), random.Int64N(4)*int64(trial%2)
			for j := range i {
				weights[i][j] = random.Int64N(spread) + spread*(at[i]^at[j])
				weights[j][i] = weights[i][j]
			}
		}
		mate, total := match(weights), int64(0)
		for i, j := range mate {
			if j == i || j == unmatched || mate[j] != i {
				t.Fatalf("%v gives %v, which is no perfect matching", weights, mate)
			}
			total += weights[i][j]
		}
		if want := lightest(weights); total != 2*want {
			t.Fatalf("%v gives %v of weight %d, want %d", weights, mate, total/2, want)
		}
	}
}
