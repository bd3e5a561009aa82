import { useMutation } from "@tanstack/react-query";
import { createContext, use } from "react";
import { useLocation } from "wouter";
import { addressOf } from "@/api/address";
import { api, unwrap } from "@/api/client";
import { queryClient, sessionQuery } from "@/api/queries";
import type { User } from "@/api/types";
import { toastError } from "@/ui/Toasts";

export const UserContext = createContext<User | null>(null);

/** Gives the signed-in user. Only the workspace may call it. */
export function useUser(): User {
  const user = use(UserContext);
  if (!user) throw new Error("useUser needs a signed-in user");
  return user;
}

/** Runs a request that signs someone in, and then goes to `next`, if given. */
export function useSignIn(request: () => Promise<User>, next?: string) {
  const [, navigate] = useLocation();
  return useMutation({
    mutationFn: request,
    onSuccess: (user) => {
      queryClient.setQueryData(sessionQuery.queryKey, {
        user,
        setupNeeded: false,
        proxy: false,
        hasPassword: true,
      });
      if (next) navigate(next, { replace: true });
    },
  });
}

export function useSignOut() {
  return useMutation({
    mutationFn: () => unwrap(api.POST("/api/auth/logout")),
    onSuccess: () => location.assign(addressOf("/")),
    onError: toastError,
  });
}
