// The mind of one guard: an awareness meter and a table of transitions. Plain C++14, with no exceptions or engine.
#pragma once

#include "GuardtuneFuzzy.h"

#include <cmath>
#include <locale>
#include <sstream>

namespace guardtune
{
struct State
{
	std::string name;
	/** What the body should do, such as "patrol" or "chase". */
	std::string action;
	/** What that counts as: "calm", "wary" or "chasing". */
	std::string role;
};

struct Transition
{
	std::string from;
	/** Each a flag or a comparison, perhaps after "not". */
	std::vector<std::string> when;
	/** The state to enter afresh; empty to carry on. */
	std::string to;
};

/** A view cone, with its angles in degrees. */
struct Cone
{
	double fov;
	/** At 0 the guard does not have it. */
	double radius;
	/** Scales the alarm of what is seen in it. */
	double gain;
	/** How far it is turned to the guard's right. */
	double offset;

	/** Degrees from its middle to a bearing, from 0 to 180. */
	double AngleTo(double bearing) const { return std::abs(std::remainder(bearing - offset, 360.0)); }

	bool Holds(double distance, double bearing) const
	{
		return fov > 0 && radius > 0 && distance <= radius && AngleTo(bearing) <= fov / 2;
	}
};

/** One kind of guard as plain data. */
struct Blueprint
{
	/** The scale of every length and speed here, and of those in percepts. */
	double unitsPerMetre = 1;
	std::string awarenessModel = "fuzzy";
	/** By dotted key, such as "sight.fov" or "brain.numbers.cooldown". */
	std::map<std::string, double> numbers;
	std::vector<Term> terms;
	std::vector<Rule> rules;
	/** A guard starts in the first. */
	std::vector<State> states;
	/** Of those that leave the current state, the first whose tests all hold decides. */
	std::vector<Transition> transitions;
	/** Those that it has besides the main one. */
	std::vector<Cone> cones;
};

enum class Movement { UnderWay, Arrived, Failed };

/** What the senses and the legs tell the brain in one tick. A new one senses nothing. */
struct Percept
{
	/** The target is in view. The next four count only while it is. */
	bool sees = false;
	double distance = 0;
	/** Degrees off the way that the guard faces: positive to its right, and negative to its left. */
	double bearing = 0;
	/** How well lit the target is, from 0 to 1. */
	double light = 0;
	double speed = 0;
	bool heard = false;
	/** Another guard has called out. Keep it set while this one is on its way to the place. */
	bool called = false;
	/** It has noticed a fallen guard. Keep it set while this one is on its way there. */
	bool foundBody = false;
	bool targetDead = false;
	/** The target touched the guard. */
	bool bumped = false;
	/** The target is within attack.range, with a clear line. */
	bool inRange = false;
	/** How the current action's move is going. */
	Movement movement = Movement::UnderWay;
	/** Seconds to wait at the current stop; below 0, patrol.wait. */
	double wait = -1;
};

class Brain
{
public:
	/** The meter, from 0 to 1. */
	double awareness = 0;
	/** Seconds since the current state was entered. */
	double timeInState = 0;

	explicit Brain(const Blueprint& guard)
		: unitsPerMetre(guard.unitsPerMetre)
		, isFuzzy(guard.awarenessModel == "fuzzy")
		, isInstant(guard.awarenessModel == "instant")
		, cones(guard.cones)
		, states(guard.states)
		, rows(guard.states.size())
	{
		halfFov = Number(guard, "sight.fov") / 2;
		nearRadius = Number(guard, "sight.near_radius");
		detectionRadius = Number(guard, "sight.detection_radius");
		loseInterestRadius = Number(guard, "sight.lose_interest_radius");
		hearingRadius = Number(guard, "hearing.radius");
		attackRange = Number(guard, "attack.range");
		gain = Number(guard, "awareness.gain");
		decay = Number(guard, "awareness.decay");
		suspicious = Number(guard, "awareness.suspicious");
		patrolWait = Number(guard, "patrol.wait");
		Report(fuzzy.Load(guard.terms, guard.rules, Number(guard, "fuzzy.calm")));
		Report(states.empty() ? "the brain has no states" : "");
		for (const Transition& transition : guard.transitions)
		{
			Add(guard, transition);
		}
		if (!problem.empty())
		{
			states = {{"stand", "stand", "calm"}};
			rows.assign(1, {});
		}
	}

	/** What is wrong with the blueprint, or nothing. With a problem the guard only stands. */
	const std::string& Problem() const { return problem; }

	const State& Current() const { return states[current]; }

	/** Makes it a calm guard in its first state. */
	void Reset()
	{
		current = 0;
		awareness = 0;
		timeInState = 0;
	}

	/** Puts it in a state, as when a saved game is loaded. Returns whether there is one of that name. */
	bool Enter(const std::string& name)
	{
		if (Find(name) == states.size())
		{
			return false;
		}
		current = Find(name);
		timeInState = 0;
		return true;
	}

	/**
	 * Moves the meter by `dt` seconds, then takes the first transition that holds.
	 * Returns whether a state was entered, in which case its action starts afresh.
	 */
	bool Think(const Percept& percept, double dt)
	{
		awareness = Advance(percept, dt);
		timeInState += dt;
		const auto values = Values(percept);
		const auto holds = [&values](const Test& test)
		{
			return (values[test.subject] >= test.low && values[test.subject] <= test.high) != test.negated;
		};
		for (const Row& row : rows[current])
		{
			if (std::all_of(row.tests.begin(), row.tests.end(), holds))
			{
				return !row.to.empty() && Enter(row.to);
			}
		}
		return false;
	}

	/** How alarming a sighting is: from 0 to 1, times the gain of the cone that makes the most of it. */
	double Alarm(const Percept& percept)
	{
		double most = -1;
		for (const Cone& cone : cones)
		{
			most = cone.Holds(percept.distance, percept.bearing) ? std::max(most, AlarmIn(cone, percept)) : most;
		}
		const Cone mainCone = {2 * halfFov, detectionRadius, 1, 0};
		const bool inMain = percept.distance <= nearRadius || mainCone.Holds(percept.distance, percept.bearing);
		return most < 0 || inMain ? std::max(most, AlarmIn(mainCone, percept)) : most;
	}

	/** The length of the main cone now. */
	double SightRadius() const { return Current().role == "chasing" ? loseInterestRadius : detectionRadius; }

	/**
	 * Fills in what it would make of a target if the line between them were clear: sees, distance, bearing, bumped and
	 * inRange. Returns whether that is anything, and so worth casting a ray.
	 */
	bool Look(Percept& percept, double distance, double bearing, bool inCover = false) const
	{
		const double touch = 0.6 * unitsPerMetre;
		const auto holds = [=](const Cone& cone) { return cone.Holds(distance, bearing); };
		const bool inMain = distance <= SightRadius() && std::abs(bearing) <= halfFov;
		const bool inCone = inMain || std::any_of(cones.begin(), cones.end(), holds);
		percept.distance = distance;
		percept.bearing = bearing;
		percept.bumped = distance <= touch;
		percept.inRange = distance <= attackRange;
		percept.sees = percept.bumped || distance <= nearRadius || (inCone && !inCover);
		return percept.sees || percept.inRange;
	}

	/** Whether it hears a noise, where a run is 1, from `pathLength` away along the floor. */
	bool Hears(double pathLength, double noise) const
	{
		return hearingRadius * noise > 0 && pathLength <= hearingRadius * noise;
	}

private:
	/** Thresholds are met this close, so that eight ticks of 0.1 s count as 0.8 s. */
	static constexpr double Tolerance = 1e-6;
	static constexpr std::size_t SubjectCount = 17;

	/** It holds while its subject is from low to high. A flag is 0 or 1. */
	struct Test
	{
		std::size_t subject;
		double low;
		double high;
		bool negated;
	};

	struct Row
	{
		std::vector<Test> tests;
		std::string to;
	};

	static std::size_t Subject(const std::string& name)
	{
		const std::array<const char*, SubjectCount> names = {{
			"sees", "hears", "called", "found_body", "senses", "bumped", "in_range", "target_dead", "arrived", "failed",
			"waited", "awareness", "time", "distance", "bearing", "light", "speed",
		}};
		return static_cast<std::size_t>(std::find(names.begin(), names.end(), name) - names.begin());
	}

	/** In the order of Subject's names. What is measured on an unseen target is -1, which meets no threshold. */
	std::array<double, SubjectCount> Values(const Percept& percept) const
	{
		const auto flag = [](bool holds) { return holds ? 1.0 : 0.0; };
		const auto seen = [&percept](double value) { return percept.sees ? value : -1.0; };
		const double wait = percept.wait >= 0 ? percept.wait : patrolWait;
		return {{
			flag(percept.sees), flag(percept.heard), flag(percept.called), flag(percept.foundBody),
			flag(percept.sees || percept.heard || percept.called || percept.foundBody),
			flag(percept.bumped), flag(percept.inRange), flag(percept.targetDead),
			flag(percept.movement == Movement::Arrived), flag(percept.movement == Movement::Failed),
			flag(timeInState >= wait - Tolerance), awareness, timeInState,
			seen(percept.distance), seen(std::abs(percept.bearing)), seen(percept.light), seen(percept.speed),
		}};
	}

	double AlarmIn(const Cone& cone, const Percept& percept)
	{
		const double distance = percept.distance / std::max(cone.radius, 1e-9);
		const double bearing = cone.AngleTo(percept.bearing) / std::max(cone.fov / 2, 1e-9);
		return cone.gain * (isFuzzy ? fuzzy.Alarm({{distance, bearing, percept.light, percept.speed / unitsPerMetre}}) : 1);
	}

	double Advance(const Percept& percept, double dt)
	{
		const bool hasLead = percept.called || percept.foundBody;
		if (percept.bumped || (percept.sees && (isInstant || awareness >= 1)))
		{
			return 1;
		}
		if (isInstant)
		{
			return percept.heard || hasLead ? suspicious : 0;
		}
		const double level = hasLead ? std::max(awareness, suspicious) : awareness;
		const double byEar = percept.heard ? std::max(std::min(level + gain * dt, suspicious), level) : 0;
		if (percept.sees)
		{
			return std::max(std::min(level + gain * Alarm(percept) * dt, 1.0), byEar);
		}
		return percept.heard ? byEar : hasLead ? level : std::max(level - decay * dt, 0.0);
	}

	void Add(const Blueprint& guard, const Transition& transition)
	{
		if (Find(transition.from) == states.size() || (!transition.to.empty() && Find(transition.to) == states.size()))
		{
			Report("a transition from " + transition.from + " names an unknown state");
			return;
		}
		Row row = {{}, transition.to};
		for (const std::string& text : transition.when)
		{
			const bool negated = text.compare(0, 4, "not ") == 0;
			std::istringstream words(text.substr(negated ? 4 : 0));
			words.imbue(std::locale::classic());
			std::string subject, bound, threshold;
			words >> subject >> bound >> threshold;
			Test test = {Subject(subject), 1, 1e300, negated};
			const double slack = Tolerance * (subject == "distance" || subject == "speed" ? unitsPerMetre : 1);
			if (bound == ">=")
			{
				test.low = std::max(Number(guard, threshold) - slack, 0.0);
			}
			else if (bound == "<=")
			{
				test.low = 0;
				test.high = Number(guard, threshold) + slack;
			}
			const bool isKnown = test.subject < SubjectCount && (bound.empty() || bound == ">=" || bound == "<=");
			Report(isKnown ? "" : "cannot read the test " + text);
			row.tests.push_back(test);
		}
		rows[Find(transition.from)].push_back(row);
	}

	/** The value of a dotted key, or of a plain number. */
	double Number(const Blueprint& guard, const std::string& text)
	{
		const auto found = guard.numbers.find(text);
		if (found != guard.numbers.end())
		{
			return found->second;
		}
		std::istringstream digits(text);
		digits.imbue(std::locale::classic());
		double value = 0;
		Report(digits >> value ? "" : "there is no number " + text);
		return value;
	}

	std::size_t Find(const std::string& name) const
	{
		const auto isNamed = [&name](const State& state) { return state.name == name; };
		return static_cast<std::size_t>(std::find_if(states.begin(), states.end(), isNamed) - states.begin());
	}

	/** Keeps the first problem. */
	void Report(const std::string& found) { problem = problem.empty() ? found : problem; }

	double unitsPerMetre;
	bool isFuzzy;
	bool isInstant;
	double halfFov = 0, nearRadius = 0, detectionRadius = 0, loseInterestRadius = 0, hearingRadius = 0, attackRange = 0;
	double gain = 0, decay = 0, suspicious = 0, patrolWait = 0;
	Fuzzy fuzzy;
	std::vector<Cone> cones;
	std::vector<State> states;
	/** For each state, its ways out. */
	std::vector<std::vector<Row>> rows;
	std::size_t current = 0;
	std::string problem;
};
} // namespace guardtune
