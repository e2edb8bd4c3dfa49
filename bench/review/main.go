// Command review measures what reviewing a service's log saves. It starts from a
// corpus's few examples, sends the rest of its training sentences as traffic, and
// accepts what is settled after each round, as "intently review --accept-settled"
// does. The LLM is a stand-in that knows the labels: no real model is called.
//
// It runs twice: with the default LLMOptions.AskBelow throughout, and with that
// threshold lowered after each review as far as valid.jsonl says that local answers
// stay as accurate as they were.
//
//	go run ./bench/review [-svg FILE] DATA_DIR
//
// DATA_DIR holds packs in few/ and full/, valid.jsonl and test.jsonl.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"github.com/intently/intently/internal/review"
	"github.com/intently/intently/internal/rules/template"
	"github.com/intently/intently/pack"
)

type experiment struct {
	split, svg    string
	rounds, batch int
	caseShare     float64
	seed          uint64
}

func main() {
	var e experiment
	flag.StringVar(&e.split, "split", "test", "the cases to measure on")
	flag.StringVar(&e.svg, "svg", "", "write the plot to this file")
	flag.IntVar(&e.rounds, "rounds", 5, "the number of reviews")
	flag.IntVar(&e.batch, "batch", 1000, "the sentences between two reviews")
	flag.Float64Var(&e.caseShare, "case-share", 0.1, "the share of accepted sentences that become cases, and aren't learned")
	flag.Uint64Var(&e.seed, "seed", 1, "orders the traffic")
	flag.Parse()
	err := errors.New("usage: review [flags] DATA_DIR")
	if flag.NArg() == 1 {
		err = e.run(context.Background(), os.Stdout, flag.Arg(0))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "review:", err)
		os.Exit(1)
	}
}

// A point is the state after some traffic. The shares are of the cases in scope.
type point struct {
	traffic, learned int
	askBelow         float64
	// sent reached the LLM. right is of the others, and rightAlone of all, with no LLM.
	sent, right, rightAlone float64
	// sentOutside and acceptedOutside are of the cases out of scope: those that
	// reached the LLM, and those that got an intent without it.
	sentOutside, acceptedOutside float64
}

// A corpus is packs to start from, sentences to send, and cases to tune and to measure on.
type corpus struct {
	packs                 []*pack.Pack
	traffic, valid, cases []pack.Case
}

func (e experiment) run(ctx context.Context, w io.Writer, dir string) error {
	few, errFew := pack.Load(filepath.Join(dir, "few"))
	full, errFull := pack.Load(filepath.Join(dir, "full"))
	valid, errValid := pack.LoadCases(filepath.Join(dir, "valid.jsonl"))
	cases, errCases := pack.LoadCases(filepath.Join(dir, e.split+".jsonl"))
	if err := errors.Join(errFew, errFull, errValid, errCases); err != nil {
		return err
	}
	if e.batch < 1 || e.rounds < 0 {
		return errors.New("-batch must be above 0, and -rounds can't be below")
	}
	c := corpus{few, e.traffic(few, full), valid, cases}
	fmt.Fprintln(w, "With the default threshold:")
	fixed, err := e.series(ctx, w, c, false)
	if err != nil {
		return err
	}
	fmt.Fprintln(w, "\nWith the threshold lowered after each review:")
	tuned, err := e.series(ctx, w, c, true)
	if err != nil || e.svg == "" {
		return err
	}
	return os.WriteFile(e.svg, plot(fixed, tuned), 0o666)
}

func (e experiment) series(ctx context.Context, w io.Writer, c corpus, tunes bool) (points []point, err error) {
	scratch, err := os.MkdirTemp("", "review")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	book := &review.Notebook{Pack: filepath.Join(scratch, "reviewed.yaml"), Cases: filepath.Join(scratch, "reviewed.jsonl"), CaseShare: e.caseShare}
	fmt.Fprint(w, "| traffic | learned | AskBelow | sent to the LLM | local answers right | right with no LLM | out of scope: sent | out of scope: accepted locally |\n",
		strings.Repeat("| --- ", 8), "|\n")
	var t tuner
	for sent := 0; ; sent += e.batch {
		packs, err := book.Join(c.packs)
		if err != nil {
			return nil, err
		}
		askBelow := defaultAskBelow
		if tunes {
			if askBelow, err = t.threshold(ctx, packs, c.valid); err != nil {
				return nil, err
			}
		}
		s, err := newService(ctx, packs, askBelow)
		if err != nil {
			return nil, err
		}
		at, err := s.measure(ctx, c.cases)
		if err != nil {
			return nil, err
		}
		at.traffic, at.learned, at.askBelow = sent, book.Learned, askBelow
		points = append(points, at)
		fmt.Fprintf(w, "| %d | %d | %.2f | %.1f%% | %.1f%% | %.1f%% | %.1f%% | %.1f%% |\n",
			at.traffic, at.learned, at.askBelow, 100*at.sent, 100*at.right, 100*at.rightAlone, 100*at.sentOutside, 100*at.acceptedOutside)
		if len(points) > e.rounds || sent+e.batch > len(c.traffic) {
			return points, nil
		}
		if err := s.serveAndReview(ctx, c.traffic[sent:sent+e.batch], book); err != nil {
			return nil, err
		}
	}
}

// traffic returns the sentences of full that few lacks, shuffled.
func (e experiment) traffic(few, full []*pack.Pack) (traffic []pack.Case) {
	known := map[string]bool{}
	for _, c := range examples(few) {
		known[c.Transcript] = true
	}
	for _, c := range examples(full) {
		if !known[c.Transcript] {
			traffic = append(traffic, c)
		}
	}
	rand.New(rand.NewPCG(e.seed, 0)).Shuffle(len(traffic), func(i, k int) { traffic[i], traffic[k] = traffic[k], traffic[i] })
	return traffic
}

func examples(packs []*pack.Pack) (all []pack.Case) {
	for _, p := range packs {
		for _, in := range p.Intents {
			for _, e := range in.Examples {
				plain, _ := template.ParseExample(e.Text)
				all = append(all, pack.Case{Transcript: plain, ExpectedIntent: in.ID})
			}
		}
	}
	return all
}
