import { createComponentImplementation } from "@a2ui/react/v0_9";
import { IconApi } from "@a2ui/web_core/v0_9/basic_catalog";
import {
  ArrowLeft,
  ArrowRight,
  Bell,
  Calendar,
  Check,
  CircleAlert,
  CircleHelp,
  CreditCard,
  Download,
  Folder,
  Heart,
  House,
  Info,
  Lock,
  type LucideIcon,
  Mail,
  MapPin,
  Paperclip,
  Pencil,
  Phone,
  Plus,
  RefreshCw,
  Search,
  Send,
  Settings,
  ShoppingCart,
  Star,
  Trash2,
  TriangleAlert,
  Upload,
  User,
  X,
} from "lucide-react";

// The renderer's own needs Google's icon font, which we do not load.
const icons = new Map<unknown, LucideIcon>(
  Object.entries({
    accountCircle: User,
    add: Plus,
    arrowBack: ArrowLeft,
    arrowForward: ArrowRight,
    attachFile: Paperclip,
    calendarToday: Calendar,
    call: Phone,
    check: Check,
    close: X,
    delete: Trash2,
    download: Download,
    edit: Pencil,
    error: CircleAlert,
    event: Calendar,
    favorite: Heart,
    folder: Folder,
    help: CircleHelp,
    home: House,
    info: Info,
    locationOn: MapPin,
    lock: Lock,
    mail: Mail,
    notifications: Bell,
    payment: CreditCard,
    person: User,
    phone: Phone,
    refresh: RefreshCw,
    search: Search,
    send: Send,
    settings: Settings,
    shoppingCart: ShoppingCart,
    star: Star,
    upload: Upload,
    warning: TriangleAlert,
  }),
);

/** An icon that we have no picture for is shown as its name. */
export const Icon = createComponentImplementation(IconApi, ({ props: { name } }) => {
  if (typeof name !== "string") return null;
  const Picture = icons.get(name);
  return Picture ? <Picture role="img" aria-label={name} className="my-0.5" /> : <span>{name}</span>;
});
