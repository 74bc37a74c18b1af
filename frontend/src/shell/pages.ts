import { Brain, CalendarDays, History, MessageCircle, Settings2, type LucideIcon } from "lucide-preact";
import type { VNode } from "preact";
import { ActivityPage } from "../activity/ActivityPage";
import { ConversationPage } from "../conversation/ConversationPage";
import { MemoryPage } from "../memory/MemoryPage";
import { SettingsPage } from "../settings/SettingsPage";
import type { PageName } from "../state/app";
import { TodayPage } from "../today/TodayPage";

export const pages: Record<PageName, { title: string; icon: LucideIcon; view: () => VNode }> = {
  conversation: { title: "Conversation", icon: MessageCircle, view: ConversationPage },
  today: { title: "Today", icon: CalendarDays, view: TodayPage },
  memory: { title: "Memory", icon: Brain, view: MemoryPage },
  activity: { title: "Activity", icon: History, view: ActivityPage },
  settings: { title: "Settings", icon: Settings2, view: SettingsPage },
};

export const pageNames = Object.keys(pages) as PageName[];
