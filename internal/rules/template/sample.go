package template

// Sample returns up to n paths through g. Each takes the edges that the ones
// before it took least, so that few paths show many of the template's words.
func (g Graph) Sample(n int) [][]Edge {
	taken := map[[2]string]int{}
	ended := make([]int, len(g))
	var paths [][]Edge
	for round := range n {
		var path []Edge
		fresh := false
		for at := 0; ; {
			edges := g[at].Edges
			best, least := -1, 0
			for k := range edges {
				// Starting elsewhere in each round breaks ties differently.
				i := (k + round*7 + at*3) % len(edges)
				if count := taken[[2]string{edges[i].Word, edges[i].Slot}]; best < 0 || count < least {
					best, least = i, count
				}
			}
			if best < 0 || g[at].Final && at > 0 && ended[at] <= least {
				fresh = fresh || ended[at] == 0
				ended[at]++
				break
			}
			fresh = fresh || least == 0
			taken[[2]string{edges[best].Word, edges[best].Slot}]++
			path = append(path, edges[best])
			at = edges[best].To
		}
		if fresh {
			paths = append(paths, path)
		}
	}
	return paths
}
