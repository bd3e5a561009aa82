export const agentPath = (id: string) => `/chat/${encodeURIComponent(id)}`;
export const editAgentPath = (id: string) => `/agents/${encodeURIComponent(id)}/edit`;

// The two built-in agents: a bare model, and the scripted tour.
export const newChatPath = agentPath("assistant");
export const tourPath = agentPath("tour");
