// Replays a trace through a brain, to show that it decides as guardtune's own did.
#pragma once

#include "../GuardtuneBrain.h"

namespace guardtune
{
struct Conformance
{
	/** The first thing that differed, or nothing. */
	std::string failure;
	int ticks = 0;
	/** The largest gap in awareness or alarm. */
	double gap = 0;
};

inline Conformance Replay(const Blueprint& guard, const std::string& trace)
{
	const double margin = 1e-4;
	Brain brain(guard);
	Conformance result;
	result.failure = brain.Problem();
	std::istringstream lines(trace);
	for (std::string line; result.failure.empty() && std::getline(lines, line);)
	{
		if (line.empty() || line[0] == '#')
		{
			continue;
		}
		std::istringstream words(line);
		words.imbue(std::locale::classic());
		Percept percept;
		std::string state;
		double dt = 0, awareness = 0, alarm = 0;
		int movement = 0;
		bool entered = false;
		words >> dt >> percept.sees >> percept.distance >> percept.bearing >> percept.light >> percept.speed;
		words >> percept.heard >> percept.called >> percept.foundBody >> percept.targetDead >> percept.bumped;
		words >> percept.inRange >> movement >> percept.wait >> state >> entered >> awareness >> alarm;
		percept.movement = static_cast<Movement>(movement);

		const bool sameState = brain.Think(percept, dt) == entered && brain.Current().name == state;
		const double meterGap = std::abs(brain.awareness - awareness);
		const double alarmGap = std::abs((percept.sees ? brain.Alarm(percept) : 0) - alarm);
		result.ticks += 1;
		result.gap = std::max({result.gap, meterGap, alarmGap});
		if (!(words && sameState && meterGap <= margin && alarmGap <= margin))
		{
			result.failure = "tick " + std::to_string(result.ticks) + " gave " + brain.Current().name + " " +
				std::to_string(brain.awareness) + " for: " + line;
		}
	}
	if (result.ticks == 0 && result.failure.empty())
	{
		result.failure = "the trace is empty";
	}
	return result;
}
} // namespace guardtune
