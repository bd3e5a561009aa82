import "./styles/index.css";
import "./i18n";
import { QueryClientProvider } from "@tanstack/react-query";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { Router } from "wouter";
import { App } from "./App";
import { basePath } from "./api/address";
import { queryClient } from "./api/queries";
import { reloadAfterUpgrade } from "./lib/upgrade";
import { ErrorBoundary } from "./ui/ErrorBoundary";
import { Toasts } from "./ui/Toasts";

addEventListener("vite:preloadError", reloadAfterUpgrade);

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <QueryClientProvider client={queryClient}>
      <Router base={basePath}>
        <ErrorBoundary>
          <App />
        </ErrorBoundary>
        <Toasts />
      </Router>
    </QueryClientProvider>
  </StrictMode>,
);
