import { Ban, CircleCheck, CircleX, Clock, LoaderCircle, type LucideIcon, TriangleAlert } from "lucide-react";
import type { Call, CallPart } from "@/api/types";

/** The icon for each status, and its classes. */
export const marks: Record<Call["status"], [LucideIcon, string]> = {
  pending: [LoaderCircle, "animate-spin"],
  waiting: [Clock, "text-waiting"],
  running: [LoaderCircle, "animate-spin"],
  completed: [CircleCheck, "text-done"],
  failed: [CircleX, "text-failed"],
  denied: [Ban, ""],
  cancelled: [Ban, ""],
  unknown: [TriangleAlert, "text-waiting"],
};

export function statusOf({ call, abandoned }: CallPart): Call["status"] {
  // A call in a reply that broke off will never run.
  return abandoned && call.status === "pending" ? "cancelled" : call.status;
}
