import {
  Cloud,
  CloudFog,
  CloudLightning,
  CloudMoon,
  CloudRain,
  CloudSnow,
  CloudSun,
  Moon,
  Sun,
  Thermometer,
  type LucideIcon,
} from "lucide-preact";
import type { VNode } from "preact";
import { runtime } from "../backend";
import { capital, clock } from "../format";
import type { Done } from "../state/actions";
import { Stale } from "./Stale";

type Weather = Done<"weather.forecast">["result"];
type Hour = NonNullable<Weather["now"]>;

const hoursShown = 7;
/** Percent. A smaller chance of rain is left out. */
const notableChance = 20;

const icons: Partial<Record<string, LucideIcon>> = {
  clear: Sun,
  partly_cloudy: CloudSun,
  cloudy: Cloud,
  fog: CloudFog,
  rain: CloudRain,
  snow: CloudSnow,
  thunder: CloudLightning,
};
const nightIcons: typeof icons = { ...icons, clear: Moon, partly_cloudy: CloudMoon };

export function Forecast({ forecast }: { forecast: Weather }): VNode {
  const { known, summary, stale, place, units, now, credit, link } = forecast;
  const today = forecast.days?.[0];
  const hours = forecast.hours ?? [];
  const step = Math.ceil(hours.length / hoursShown);
  const sky = ({ at, condition = "", description }: Hour): VNode => {
    const time = Date.parse(at);
    const dark = time < Date.parse(today?.sunrise ?? "") || time > Date.parse(today?.sunset ?? "");
    const Icon = (dark ? nightIcons : icons)[condition] ?? Thermometer;
    return <Icon role="img" aria-label={description ?? "Temperature"} />;
  };
  return (
    <>
      <div class="forecast padded" role="group" aria-label="Forecast">
        {now && (
          <div class="present-weather">
            {sky(now)}
            <b class="number">
              {now.temperature}°{units?.temperature}
            </b>
            <div class="grow">
              <strong>{capital(now.description ?? "")}</strong>
              <p class="quiet small">
                {place}
                {today && ` · High ${today.high}°, low ${today.low}°`}
              </p>
            </div>
          </div>
        )}
        {!now && <p>{summary}</p>}
        {hours.length > 0 && (
          <ol class="hours small">
            {hours
              .filter((_, i) => i % step === 0)
              .map((hour) => (
                <li key={hour.at}>
                  <time class="quiet number">{clock(hour.at)}</time>
                  {sky(hour)}
                  <span class="number">
                    {hour.temperature}°
                    {(hour.rain_chance ?? 0) >= notableChance && (
                      <span class="chance" title="Chance of rain or snow">
                        {" "}
                        {hour.rain_chance}%
                      </span>
                    )}
                  </span>
                </li>
              ))}
          </ol>
        )}
        {known && link && (
          <button type="button" class="link quiet small" onClick={() => runtime.BrowserOpenURL(link)}>
            {credit}
          </button>
        )}
      </div>
      <Stale text={stale} />
    </>
  );
}
