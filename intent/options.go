package intent

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"regexp"
	"slices"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/history"
	"github.com/intently/intently/internal/embedding"
	"github.com/intently/intently/internal/engine"
	"github.com/intently/intently/internal/evidence"
	"github.com/intently/intently/internal/remote"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/pack"
	"github.com/intently/intently/quaternion"
)

// An Option configures a Processor.
type Option func(*config)

type config struct {
	packs       []*pack.Pack
	engine      engine.Config
	classifiers []weighted
	extractors  []entity.Extractor
	logger      *slog.Logger
	maxLength   int
	store       history.Store
	authorizer  func(context.Context, Authorization) error
	secrets     []*regexp.Regexp
	messages    map[string]map[string]string
	encoder     *quaternion.Encoder
	mode        Mode
	remote      remote.Services
	model       embedding.Local

	confirmBelow float64

	errs []error
}

func newConfig(options []Option) (config, error) {
	c := config{
		engine: engine.Config{MaxRequests: 1, Policy: evidence.Policy{MinConfidence: 0.5, TieMargin: 0.1, TieSum: 0.7},
			Functions: schema.Functions{Normalizers: map[string]schema.Normalizer{}, Validators: map[string]schema.Validator{}}},
		logger: slog.New(slog.DiscardHandler), maxLength: 64 << 10,
		store: history.NewMemory(history.MemoryOptions{}),
	}
	for _, option := range options {
		if option != nil {
			option(&c)
		}
	}
	return c, errors.Join(c.errs...)
}

func (c *config) require(ok bool, format string, args ...any) {
	if !ok {
		c.errs = append(c.errs, fmt.Errorf("intent: "+format, args...))
	}
}

func isShare(x float64) bool { return x >= 0 && x <= 1 }

func isWeight(x float64) bool { return x > 0 && !math.IsInf(x, 1) }

// WithPacks adds packs. None is loaded by default. The Processor keeps copies.
func WithPacks(packs ...*pack.Pack) Option {
	return func(c *config) { c.packs = append(c.packs, packs...) }
}

// WithMinConfidence sets the confidence below which the intent is Unknown. The
// default is 0.5.
func WithMinConfidence(confidence float64) Option {
	return func(c *config) {
		c.require(isShare(confidence), "WithMinConfidence(%v): a confidence is from 0 to 1", confidence)
		c.engine.Policy.MinConfidence = confidence
	}
}

// WithAmbiguity says when two intents tie: their confidences are within margin
// of each other and together exceed sum. The defaults are 0.1 and 0.7.
func WithAmbiguity(margin, sum float64) Option {
	return func(c *config) {
		c.require(isShare(margin) && isShare(sum), "WithAmbiguity(%v, %v): both are from 0 to 1", margin, sum)
		c.engine.Policy.TieMargin, c.engine.Policy.TieSum = margin, sum
	}
}

// mostRequests is the limit of WithMaxRequests.
const mostRequests = 10

// WithMaxRequests lets one sentence make up to n requests, and n is at most 10:
// the first is the Result, and the others are its Rest. The default is 1, since a
// program that reads no Rest would do half of what was asked. Requests beyond the
// limit are Unexplained.
func WithMaxRequests(n int) Option {
	return func(c *config) {
		c.require(n >= 1 && n <= mostRequests, "WithMaxRequests(%d): the number is from 1 to %d", n, mostRequests)
		c.engine.MaxRequests = n
	}
}

// WithAlternatives has a Result list up to n Alternatives, however unlikely. By
// default it lists up to three of those that were scored. It changes no decision.
func WithAlternatives(n int) Option {
	return func(c *config) {
		c.require(n > 0, "WithAlternatives(%d): the number must be above 0", n)
		c.engine.Alternatives = min(n, math.MaxInt32)
	}
}

// WithConfirmBelow makes Process ask for confirmation when the confidence, times
// the recogniser's, is below a threshold. By default only intents that demand
// it are confirmed.
func WithConfirmBelow(confidence float64) Option {
	return func(c *config) {
		c.require(isShare(confidence), "WithConfirmBelow(%v): a confidence is from 0 to 1", confidence)
		c.confirmBelow = confidence
	}
}

// WithStore keeps sessions in store. The default is a history.Memory.
func WithStore(store history.Store) Option {
	return func(c *config) {
		c.require(store != nil, "WithStore needs a Store")
		c.store = store
	}
}

// WithAuthorizer has f approve each handler's registration and each of its
// calls. An error refuses.
func WithAuthorizer(f func(context.Context, Authorization) error) Option {
	return func(c *config) {
		c.require(f != nil, "WithAuthorizer needs a function")
		c.authorizer = f
	}
}

// WithRedaction also hides what the patterns match from events, logs and LLMs.
func WithRedaction(patterns ...*regexp.Regexp) Option {
	return func(c *config) {
		c.require(!slices.Contains(patterns, nil), "WithRedaction was given a nil pattern")
		c.secrets = append(c.secrets, patterns...)
	}
}

// WithEncoder puts a Vector on each Result. Within a session, each sentence
// refines the user's last one.
func WithEncoder(encoder *quaternion.Encoder) Option {
	return func(c *config) {
		c.require(encoder != nil, "WithEncoder needs an Encoder")
		c.encoder = encoder
	}
}

// WithClassifier adds the caller's own Classifier. The weight multiplies the
// odds of its candidates, so with 1 its 0.9 counts as much as the model's.
func WithClassifier(classifier Classifier, weight float64) Option {
	return func(c *config) {
		c.require(classifier != nil && isWeight(weight), "WithClassifier needs a Classifier and a weight above 0")
		c.classifiers = append(c.classifiers, weighted{classifier, weight})
	}
}

// WithExtractor adds the caller's own Extractor. An entity that it finds can
// fill a slot of its Name or, without one, of its Type.
func WithExtractor(extractor entity.Extractor) Option {
	return func(c *config) {
		c.require(extractor != nil, "WithExtractor needs an Extractor")
		c.extractors = append(c.extractors, extractor)
	}
}

// WithNormalizer registers a function that a pack's entity can name. It returns
// the entity's Normalized value, or an error that becomes its ValidationError.
func WithNormalizer(name string, f func(context.Context, entity.Entity) (any, error)) Option {
	return func(c *config) {
		c.require(name != "" && f != nil, "WithNormalizer needs a name and a function")
		c.engine.Normalizers[name] = f
	}
}

// WithValidator registers a function that a pack's entity can name. Its error
// becomes the entity's ValidationError.
func WithValidator(name string, f func(context.Context, entity.Entity) error) Option {
	return func(c *config) {
		c.require(name != "" && f != nil, "WithValidator needs a name and a function")
		c.engine.Validators[name] = f
	}
}

// WithMaxLength sets the longest text, in bytes. The default is 64 KiB.
func WithMaxLength(bytes int) Option {
	return func(c *config) {
		c.require(bytes > 0, "WithMaxLength(%d): the length must be above 0", bytes)
		c.maxLength = bytes
	}
}

// WithProgress has f called as training goes on, never concurrently.
func WithProgress(f func(done, total int)) Option {
	return func(c *config) { c.engine.Progress = f }
}

// WithLogger logs results at the debug level and failures as warnings, redacted.
// By default nothing is logged.
func WithLogger(logger *slog.Logger) Option {
	return func(c *config) {
		c.require(logger != nil, "WithLogger needs a Logger")
		c.logger = logger
	}
}
