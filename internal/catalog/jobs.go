package catalog

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/config"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/llm"
	"github.com/parley-chat/parley/internal/store"
)

// Job is work that one model does for the whole server.
type Job string

// The jobs.
const (
	VisionJob    Job = "vision" // describing pictures for models without vision
	EmbeddingJob Job = "embedding"
	ImageJob     Job = "image"
)

// noModel, in place of a model, turns a job off.
const noModel = "none"

var jobs = []Job{VisionJob, EmbeddingJob, ImageJob}

// setting is also the job's key in the config file.
func (j Job) setting() string { return string(j) + "_model" }

func (j Job) suits(m llm.Model) bool {
	if j == VisionJob {
		return m.Is(llm.ChatModel) && m.Vision
	}
	return m.Is(llm.ModelKind(j))
}

// assignment is a model for a job. It has no ref if nothing does the job.
type assignment struct {
	ref      string
	model    llm.Model
	provider provider
	readOnly bool
}

func (m *models) candidates(job Job) (list []assignment) {
	for _, p := range m.providers {
		for _, model := range p.models {
			if job.suits(model) {
				list = append(list, assignment{ref: p.id + "/" + model.ID, model: model, provider: p})
			}
		}
	}
	return list
}

// candidate finds the model ref among those that suit the job.
func (m *models) candidate(job Job, ref string) (assignment, bool) {
	list := m.candidates(job)
	if i := slices.IndexFunc(list, func(a assignment) bool { return a.ref == ref }); i >= 0 {
		return list[i], true
	}
	return assignment{}, ref == noModel
}

// assign gives each job to the model that was chosen, or else to the first that suits it.
func (m *models) assign(file config.File, settings map[string]string) error {
	configured := map[Job]string{VisionJob: file.VisionModel, EmbeddingJob: file.EmbeddingModel, ImageJob: file.ImageModel}
	m.jobs = map[Job]assignment{}
	for _, job := range jobs {
		chosen, ok := m.candidate(job, cmp.Or(configured[job], settings[job.setting()]))
		chosen.readOnly = configured[job] != ""
		if chosen.readOnly && (!ok || chosen.ref != "" && !chosen.provider.readOnly) {
			return fmt.Errorf("%s: the config file lists no %s model %q; write provider/model, or none", job.setting(), job, configured[job])
		}
		if !ok {
			// The default model comes first: an admin has already agreed to its cost.
			chosen, ok = m.candidate(job, m.defaultRef)
		}
		if list := m.candidates(job); !ok && len(list) > 0 {
			chosen = list[0]
		}
		m.jobs[job] = chosen
	}
	return nil
}

// JobInput gives a job to a model.
type JobInput struct {
	Job Job    `json:"job" enum:"vision,embedding,image"`
	Ref string `json:"ref" doc:"provider/model, or none"`
}

// JobChoice is a job, the model that does it, and those that could.
type JobChoice struct {
	JobInput
	ReadOnly   bool           `json:"readOnly" doc:"The config file sets it."`
	Candidates []JobCandidate `json:"candidates"`
}

// JobCandidate is a model that suits a job.
type JobCandidate struct {
	Ref      string `json:"ref"`
	Name     string `json:"name"`
	Provider string `json:"provider" doc:"The provider's name."`
}

// Jobs lists the jobs.
func (c *Service) Jobs(actor access.Actor) (list []JobChoice, err error) {
	if err := actor.ManageServer(); err != nil {
		return nil, err
	}
	m := c.models.Load()
	for _, job := range jobs {
		choice := JobChoice{JobInput{job, cmp.Or(m.jobs[job].ref, noModel)}, m.jobs[job].readOnly, []JobCandidate{}}
		for _, a := range m.candidates(job) {
			choice.Candidates = append(choice.Candidates, JobCandidate{a.ref, cmp.Or(a.model.Name, a.model.ID), a.provider.name})
		}
		list = append(list, choice)
	}
	return list, nil
}

// SetJob chooses the model for a job.
func (c *Service) SetJob(ctx context.Context, actor access.Actor, in JobInput) error {
	return c.changeModels(ctx, actor, func(tx *store.Tx, m *models) error {
		if m.jobs[in.Job].readOnly {
			return fault.Conflict("This is set in the config file. Change it there.")
		}
		if _, ok := m.candidate(in.Job, in.Ref); !ok {
			return fault.Invalid("ref", "There is no %s model %q. Pick another one.", in.Job, in.Ref)
		}
		return tx.SaveSetting(ctx, in.Job.setting(), in.Ref)
	})
}

// Vision gives the model that describes pictures for models without vision.
func (c *Service) Vision() (llm.Target, bool) {
	m := c.models.Load()
	target, ok := m.targets[m.jobs[VisionJob].ref]
	return target, ok
}

// Embedding gives the embedding model. Its embed stays with that model whatever
// is chosen later, and tries again after a failure that may pass.
func (c *Service) Embedding() (ref string, embed func(context.Context, []string) ([][]float32, error), ok bool) {
	a := c.models.Load().jobs[EmbeddingJob]
	if a.ref == "" {
		return "", nil, false
	}
	return a.ref, func(ctx context.Context, texts []string) (vectors [][]float32, err error) {
		err = llm.Try(ctx, []llm.Target{{Ref: a.ref}}, func(llm.Target) (err error) {
			vectors, err = a.provider.services.Embed(ctx, a.model.ID, texts)
			return err
		}, func(_, _ llm.Target, _ *llm.Error) {})
		return vectors, err
	}, true
}

// OnEmbeddingChange has changed called whenever Embedding starts to give
// another model, or none. It must not block.
func (c *Service) OnEmbeddingChange(changed func()) {
	c.changing.Lock()
	defer c.changing.Unlock()
	c.onEmbedding = append(c.onEmbedding, changed)
}

// Painter gives the image model.
func (c *Service) Painter() (model string, painter llm.Painter, ok bool) {
	a := c.models.Load().jobs[ImageJob]
	return a.model.ID, a.provider.services, a.ref != ""
}
