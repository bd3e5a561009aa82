package chat

// Files points to a message's files: those that are parts of it, and those that its tools gave.
func (m Message) Files() (files []*Attachment) {
	for _, p := range m.Parts {
		if p.File != nil {
			files = append(files, p.File)
		}
		if p.Call != nil {
			for i := range p.Call.Files {
				files = append(files, &p.Call.Files[i])
			}
		}
	}
	return files
}
