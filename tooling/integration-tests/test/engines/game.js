/**
 * A pond in which fish feed, fight, breed and die. Each math function feeds a field of its own unrounded, and the fields
 * steer the fish, so one wrong bit anywhere is still in the hash at the end. Halfway, hundreds of fry hatch and starve at
 * once, which gives the indices depth and makes the threads' memory grow, at little cost to the reference's nested loops.
 * Reeds block the view, and some of them sway.
 */
export const POND = `
const SIDE = 60;
const TURN = atan2(0, -1) * 2;
const DECAY = pow(10, -5) + exp(-0.01);

class Reed {
  State: vec2 a, b;
  Update: b = tick mod 25 == key ? a + vec2(cos(tick), sin(tick)) * 12 : b;
}

class Fish {
  State:
    int school;
    int age;
    vec2 pos;
    number heading;
    number energy = 30;
    number sines, cosines, tangents, angles, growths, logs, powers, roots, remainders, spans, sights;
    int rounded;
    Fish rival;
  Effects:
    vec2 pull : AVG;
    number bites : SUM;
    number fear : MAX;
    Fish seen : ARGMIN;
  Update:
    let wide = (random() - 0.5) * pow(10, roll(12) - 4);
    let swim = vec2(cos(heading), sin(heading)) + pull;
    age = age + 1;
    rival = seen;
    pos = vec2((pos.x + swim.x) mod SIDE, (pos.y + swim.y) mod SIDE);
    heading = (atan2(swim.y, swim.x) + (sines + cosines + tangents + angles + remainders) / 50 + fear) mod TURN;
    energy = energy * DECAY + 0.4 - bites + sin(growths + logs + powers + roots + spans + sights + rounded) / 10;
    sines = sines / 2 + sin(wide);
    cosines = cosines / 2 + cos(wide);
    tangents = (tangents + tan(wide)) % 3;
    angles = angles / 2 + atan2(wide, pos.x - SIDE / 2);
    growths = (growths + exp(wide % 30)) % 7;
    logs = logs / 2 + log(abs(wide) + random());
    powers = (powers + pow(pos.y + 0.01, random() * 8 - 4)) % 11;
    roots = roots / 2 + sqrt(abs(wide));
    spans = spans / 2 + max(length(vec3(swim.x, wide % 5, heading)), dot(swim, pos));
    sights = sights / 2 + (visible(pos, rival.pos, Reed) ? 1 : dot(firstHit(pos, rival.pos, Reed), swim));
    remainders = (remainders + wide) mod -1.7 + wide % 0.3;
    rounded = (rounded + floor(wide) + ceil(wide * 3) + round(floor(wide * 2) / 2)) mod 1000;
    remove when energy <= 0 || age > 60 + rounded;
}

global Pond {
  State: int births; int deaths; int peak; number residue;
  Effects: int born : SUM;
  Update:
    births = births + born;
    deaths = FOUNDERS + births - COUNT(Fish);
    peak = max(peak, COUNT(Fish));
    residue = (residue + PRODUCT(f in Fish, 1 + (f.sines + f.cosines + f.tangents + f.angles) / 64)) % 1000;
}

script Fish {
  let mates = all (f in Fish where f.school == me.school && abs(f.pos.x - me.pos.x) <= 15 && abs(f.pos.y - me.pos.y) <= 15);
  me.pull = normalize(AVG(mates.pos) - me.pos) * clamp(COUNT(mates) / 10, 0, 0.3);
  let closest = ARGMIN(f in Fish where f.school != me.school && dist(f.pos, me.pos) <= 12, dist(f.pos, me.pos));
  if (closest != null) {
    closest.seen = me by me.energy;
    if (roll(6) == 6) { closest.bites = min(log(2 + me.energy), 3) * random(); }
  }
  if (me.age mod 4 == 0) {
    over f in Fish where f != me && dist(f.pos, me.pos) <= 8 && visible(me.pos, f.pos, Reed) {
      f.fear = exp(-dist(f.pos, me.pos)) * sin(me.heading);
    }
  }
  if (roll(60) == 1 && COUNT(Fish) < FOUNDERS) {
    Pond.born = 1;
    spawn Fish { school = roll(3), pos = me.pos, heading = random() * TURN };
  }
  if (tick == 200) {
    over i in range(15) {
      spawn Fish { school = roll(3), pos = vec2(random(), random()) * SIDE, heading = random() * TURN, energy = -1 };
    }
  }
}

const FOUNDERS = 28;

start {
  over i in range(12) {
    let root = vec2(random(), random()) * SIDE;
    spawn Reed { a = root, b = root + vec2(cos(i), sin(i)) * i };
  }
  over i in range(FOUNDERS) {
    spawn Fish { school = i mod 3 + 1, pos = vec2(random(), random()) * SIDE, heading = random() * TURN };
  }
}
`;

/** Enough motes for approximate sums to merge rows and interpolate, with each operation that a kernel can have. */
export const SWARM = `
class Mote {
  State: vec2 pos; int team; number charge, glow;
  Update:
    let push = SUM(u in Mote where u != me, u.charge * (pos - u.pos) / pow(1 + dist(u.pos, pos), 2.3)) within 10%;
    pos = pos + push;
    glow = glow + SUM(u in Mote where u.team != team && dist(u.pos, pos) < 40, exp(-min(dist(u.pos, pos), 30) / 9)) within 1%;
}

start {
  over i in range(500) { spawn Mote { pos = vec2(random(), random()) * 100, team = i mod 3, charge = random() - 0.3 }; }
}
`;
