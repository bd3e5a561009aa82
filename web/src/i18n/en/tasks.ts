import { namespace } from "../namespace";

const en = {
  inbox: {
    allTasks: "All tasks",
    myTasks: "My open tasks",
    none: "Nothing waits for you",
    noneText: "Approvals, questions and plans from all your chats gather here.",
    open: "Open chat",
    waiting: "Waiting for you",
  },
  tasks: {
    assignee: "Assignee",
    chat: "Open the chat that made {{title}}",
    deleteText: "This cannot be undone. To keep a record of it, set its status to Cancelled instead.",
    description: "Description",
    due: "Due date",
    dueOn: "Due {{date}}",
    dueToday: "Due today",
    edit: "Edit task",
    filter: { active: "Active", done: "Done", cancelled: "Cancelled", all: "All" },
    finished: "The task is done.",
    mine: "Assigned to me",
    name: "Title",
    new: "New task",
    nobody: "Nobody",
    none: "No tasks here",
    noneText: "Add one, or ask an agent that has the Tasks toolkit to.",
    overdue: "Overdue since {{date}}",
    priorities: { low: "Low", medium: "Medium", high: "High", urgent: "Urgent" },
    priority: "Priority",
    show: "Show",
    status: "Status",
    statuses: { open: "Open", in_progress: "In progress", done: "Done", cancelled: "Cancelled" },
    tick: "Done: {{title}}",
  },
};

declare module "../namespace" {
  interface Namespaces {
    tasks: typeof en;
  }
}

export const tasks = namespace("tasks", en);
