package api

import (
	"context"

	"github.com/parley-chat/parley/internal/skill"
)

type skillUpload struct {
	Replaces string `query:"replaces" doc:"A skill whose files these replace."`
	RawBody  []byte `contentType:"*/*"`
}

func (s *Server) skillRoutes() {
	reply(s, operation("GET /api/skills", "listSkills", "List the skills that I can use"),
		func(ctx context.Context, who caller, _ *nothing) (List[skill.Skill], error) {
			return list(s.Skills.List(ctx, who.Actor))
		})
	reply(s, operation("POST /api/skills", "createSkill", "Add a skill from the text of its SKILL.md"),
		func(ctx context.Context, who caller, in *withBody[skill.SkillInput]) (skill.Skill, error) {
			return s.Skills.Save(ctx, who.Actor, "", in.Body)
		})
	upload := operation("POST /api/skills/upload", "uploadSkill", "Add a skill from a ZIP, or a SKILL.md, which is the body")
	upload.MaxBodyBytes = skill.MaxSize
	reply(s, upload, func(ctx context.Context, who caller, in *skillUpload) (skill.Skill, error) {
		return s.Skills.Upload(ctx, who.Actor, in.Replaces, in.RawBody)
	})
	reply(s, operation("GET /api/skills/{id}", "getSkill", "Open a skill"),
		func(ctx context.Context, who caller, in *byID) (skill.WholeSkill, error) {
			return s.Skills.Get(ctx, who.Actor, in.ID)
		})
	reply(s, operation("PUT /api/skills/{id}", "saveSkill", "Change a skill's SKILL.md"),
		func(ctx context.Context, who caller, in *byIDWith[skill.SkillInput]) (skill.Skill, error) {
			return s.Skills.Save(ctx, who.Actor, in.ID, in.Body)
		})
	act(s, operation("DELETE /api/skills/{id}", "deleteSkill", "Delete a skill"),
		func(ctx context.Context, who caller, in *byID) error { return s.Skills.Delete(ctx, who.Actor, in.ID) })
}
