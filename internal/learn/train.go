package learn

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/intently/intently/internal/learn/classify"
	"github.com/intently/intently/internal/learn/features"
	"github.com/intently/intently/internal/learn/tag"
)

// Train learns the classes. The result doesn't depend on the number of
// processors. The only error is that of ctx. progress may be nil, and is never
// called concurrently. A class with neither examples nor a description is never predicted.
func Train(ctx context.Context, classes []Class, progress func(done, total int)) (*Model, error) {
	vocabularies := features.NewVocabularies(classes)
	corpus, err := classify.NewCorpus(ctx, classes, vocabularies)
	if err != nil {
		return nil, err
	}
	taggers, tagJobs := tag.New(classes, vocabularies)
	m := &Model{taggers: taggers}
	meter := &meter{ctx: ctx, report: progress, total: corpus.Steps()}
	jobs := []func(){func() { m.classifier = classify.Train(corpus, meter.step) }}
	for _, job := range tagJobs {
		meter.total += job.Steps
		jobs = append(jobs, func() { job.Run(meter.step) })
	}
	parallel(ctx, jobs)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	for c := range classes {
		if !m.classifier.Taught(c) {
			m.untaught = append(m.untaught, c)
		}
	}
	return m, nil
}

// parallel runs the jobs, starting them in order, until ctx ends.
func parallel(ctx context.Context, jobs []func()) {
	var next atomic.Int64
	var wg sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(jobs)) {
		wg.Go(func() {
			for i := next.Add(1); int(i) <= len(jobs) && ctx.Err() == nil; i = next.Add(1) {
				jobs[i-1]()
			}
		})
	}
	wg.Wait()
}

// A meter adds up the training steps of all goroutines.
type meter struct {
	ctx         context.Context
	report      func(done, total int)
	mu          sync.Mutex
	done, total int
}

// reportEvery is the most steps between two reports of progress.
const reportEvery = 1024

// step counts the step at index i of an epoch, and reports whether to go on.
func (m *meter) step(i, epoch int) bool {
	if m.report != nil && (i%reportEvery == reportEvery-1 || i == epoch-1) {
		m.mu.Lock()
		defer m.mu.Unlock()
		m.done += i%reportEvery + 1
		m.report(m.done, m.total)
	}
	return m.ctx.Err() == nil
}
