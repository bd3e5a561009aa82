// Package skill keeps skills in the open SKILL.md format: instructions, with
// files beside them, that a model loads when it needs them.
package skill

import (
	"cmp"
	"context"
	"encoding/base64"
	"fmt"
	"os"
	"slices"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/slug"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/db"
)

// Skill is one as a list shows it.
type Skill struct {
	ID          string `json:"id"`
	Name        string `json:"name"`
	Description string `json:"description"`
	Shared      bool   `json:"shared"`
	Editable    bool   `json:"editable"`
}

// WholeSkill is one as it is opened.
type WholeSkill struct {
	Skill
	Text  string   `json:"text" doc:"Its SKILL.md."`
	Files []string `json:"files" doc:"The paths of its other files."`
}

// SkillInput is what an editor saves.
type SkillInput struct {
	Text   string `json:"text" doc:"Its SKILL.md. Its other files stay."`
	Shared bool   `json:"shared" required:"false" doc:"Every user may use it. Only an admin can set this."`
}

// Service keeps skills.
type Service struct{ store *store.Store }

// Open makes the service, and stores the config file's skills, whose ids are their names.
func Open(ctx context.Context, s *store.Store, folders []string) (*Service, error) {
	return &Service{s}, s.Write(ctx, func(tx *store.Tx) error {
		if err := tx.DeleteServerSkills(ctx); err != nil {
			return err
		}
		for _, folder := range folders {
			files, err := readFolder(os.DirFS(folder))
			if err == nil {
				_, err = put(ctx, tx, db.Skill{Shared: true}, files)
			}
			if err != nil {
				return fmt.Errorf("the skill in %s: %w", folder, err)
			}
		}
		return nil
	})
}

func resource(row db.Skill) access.Resource {
	return access.Resource{Kind: "skill", ProjectID: row.ProjectID, Shared: row.Shared}
}

func view(actor access.Actor, row db.Skill) Skill {
	return Skill{row.ID, row.Name, row.Description, row.Shared, actor.Edit(resource(row)) == nil}
}

// Find reads a skill if check allows it.
func Find(ctx context.Context, q *db.Queries, id string, check func(access.Resource) error) (Skill, error) {
	row, err := find(ctx, q, id, check)
	return view(access.Actor{}, row), err
}

func find(ctx context.Context, q *db.Queries, id string, check func(access.Resource) error) (db.Skill, error) {
	row, err := q.Skill(ctx, id)
	return row, cmp.Or(store.OrNotFound(err, "skill"), check(resource(row)))
}

// List gives the skills that the actor may use.
func (s *Service) List(ctx context.Context, actor access.Actor) (list []Skill, err error) {
	rows, err := s.store.SkillsFor(ctx, actor.UserID)
	for _, row := range rows {
		if actor.Use(resource(row)) == nil {
			list = append(list, view(actor, row))
		}
	}
	return list, err
}

// Get opens a skill.
func (s *Service) Get(ctx context.Context, actor access.Actor, id string) (w WholeSkill, err error) {
	row, err := find(ctx, s.store.Queries, id, actor.Use)
	if err != nil {
		return w, err
	}
	text, err := s.file(ctx, id, mainFile)
	if err != nil {
		return w, err
	}
	others, err := s.otherFiles(ctx, id)
	return WholeSkill{view(actor, row), string(text), others}, err
}

func (s *Service) file(ctx context.Context, id, path string) ([]byte, error) {
	content, err := s.store.SkillFile(ctx, id, path)
	if err != nil {
		return nil, store.OrNotFound(err, "file in this skill")
	}
	return base64.StdEncoding.DecodeString(content)
}

func (s *Service) otherFiles(ctx context.Context, id string) ([]string, error) {
	paths, err := s.store.SkillFiles(ctx, id)
	return slices.DeleteFunc(append([]string{}, paths...), func(path string) bool { return path == mainFile }), err
}

// Save replaces the SKILL.md of the skill id, or adds a skill if id is empty.
func (s *Service) Save(ctx context.Context, actor access.Actor, id string, in SkillInput) (Skill, error) {
	row := db.Skill{ProjectID: actor.ProjectID}
	err := s.store.Write(ctx, func(tx *store.Tx) (err error) {
		if id != "" {
			if row, err = find(ctx, tx.Queries, id, actor.Edit); err != nil {
				return err
			}
		}
		if row.Shared = in.Shared; row.Shared && actor.Share() != nil {
			return actor.Share()
		}
		row, err = put(ctx, tx, row, map[string][]byte{mainFile: []byte(in.Text)})
		return err
	})
	return view(actor, row), err
}

// Upload adds the skill in a ZIP or a SKILL.md, or replaces all the files of the skill id with it.
func (s *Service) Upload(ctx context.Context, actor access.Actor, id string, upload []byte) (Skill, error) {
	files, unreadable := unpack(upload)
	row := db.Skill{ProjectID: actor.ProjectID}
	err := s.store.Write(ctx, func(tx *store.Tx) (err error) {
		if id != "" {
			row, err = find(ctx, tx.Queries, id, actor.Edit)
		}
		if err := cmp.Or(err, unreadable); err != nil {
			return err
		}
		if err := tx.DeleteSkillFiles(ctx, row.ID); err != nil {
			return err
		}
		row, err = put(ctx, tx, row, files)
		return err
	})
	return view(actor, row), err
}

func put(ctx context.Context, tx *store.Tx, row db.Skill, files map[string][]byte) (db.Skill, error) {
	d, err := parse(files[mainFile])
	if err != nil {
		return row, err
	}
	if row.Name, row.Description, files[mainFile] = d.Name, d.Description, []byte(d.text); row.ProjectID == "" {
		row.ID = d.Name
	}
	if err := tx.Lock(ctx, "skills of "+row.ProjectID); err != nil {
		return row, err
	}
	if other, err := tx.SkillByName(ctx, row.ProjectID, row.Name); err == nil && (other != row.ID || row.ProjectID == "") {
		return row, fault.Conflict("There is a skill named %s already. Change that one, or give this one another name.", row.Name)
	} else if err != nil && !store.Missing(err) {
		return row, err
	}
	row.ID = cmp.Or(row.ID, slug.ID(d.Name, "skill"))
	if err := tx.SaveSkill(ctx, db.SaveSkillParams(row)); err != nil {
		return row, err
	}
	for path, content := range files {
		if err := tx.SaveSkillFile(ctx, row.ID, path, base64.StdEncoding.EncodeToString(content)); err != nil {
			return row, err
		}
	}
	return row, nil
}

// Delete removes a skill. Agents that had it go on without it, and say so.
func (s *Service) Delete(ctx context.Context, actor access.Actor, id string) error {
	return s.store.Write(ctx, func(tx *store.Tx) error {
		if _, err := find(ctx, tx.Queries, id, actor.Edit); err != nil {
			return err
		}
		return tx.DeleteSkill(ctx, id)
	})
}
