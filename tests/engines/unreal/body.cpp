// Plays the README's controller. The sentry walks at 150 cm/s, runs at 420, turns 240 degrees a second, arrives within
// 50 cm and reaches 80. Every guard starts by looking along X, with Y to its right.
#include "SentryController.h"

#include <cstdio>
#include <cstdlib>

namespace
{
// A step or two may pass at each change of state.
constexpr double Seconds = 0.07, Centimetres = 10, Degrees = 2;

void Near(const std::string& What, double Got, double Wanted, double Slack)
{
	if (!(std::abs(Got - Wanted) <= Slack))
	{
		std::fprintf(stderr, "failed: %s: %g, not %g\n", What.c_str(), Got, Wanted);
		std::exit(1);
	}
}

struct FScene
{
	ACharacter Body;
	APawn Player;
	ASentryController Controller;

	FScene(const FGuardtuneRow& Row, const TArray<FVector>& Stops, double X = 0, bool bFavoursRight = true)
	{
		Stage = {};
		Stage.bDraw = bFavoursRight;
		Body.Location.X = X;
		Controller.Possess(&Body);
		Controller.StartGuard(Row, Stops);
	}

	void Show(double X, double Y)
	{
		Player.Location = {X, Y, 90};
		Stage.Player = &Player;
	}

	void Play(double Time)
	{
		const FTimerManager& Timer = Controller.GetWorldTimerManager();
		for (long Step = std::lround(Time / Timer.Rate); Step > 0; --Step)
		{
			Timer.Fire();
			Controller.Advance(Timer.Rate);
		}
	}

	void Reaches(const std::string& Action, double Wanted)
	{
		double Time = 0;
		for (; Controller.Mind->Current().action != Action && Time < 60; Time += 0.02)
		{
			Play(0.02);
		}
		Near("seconds until " + Action, Time, Wanted, Seconds);
	}

	void IsAt(const std::string& What, double X, double Y) const
	{
		Near(What + ", X", Body.Location.X, X, Centimetres);
		Near(What + ", Y", Body.Location.Y, Y, Centimetres);
	}

	void Faces(const std::string& What, double Yaw, double Slack = Degrees) const { Near(What, Body.Rotation.Yaw, Yaw, Slack); }
};

void PatrolsWaitsAndSweeps(const FGuardtuneRow& Sentry, int Side)
{
	FScene Scene(Sentry, {{650, 0, 0}, {-50, 0, 0}}, 0, Side > 0);
	Scene.Reaches("sweep", 600.0 / 150);
	Scene.Controller.Waits = {0, 2.5};
	Scene.Play(1);
	Scene.IsAt("waits short of the stop", 600, 0);
	Scene.Faces("a quarter of a sweep of 60 degrees", Side * 30);
	Scene.Reaches("patrol", 0.5);
	Scene.Reaches("sweep", 600.0 / 150);
	Scene.IsAt("the second stop", 0, 0);
	Scene.Play(2.5 + 2);
	Scene.IsAt("the next lap, after that stop's own wait", 300, 0);
}

void WalksThroughStopsWithNoWait(const FGuardtuneRow& Sentry, int Side)
{
	FScene Scene(Sentry, {{199, 0, 0}, {-49, 0, 0}}, 0, Side > 0);
	Scene.Controller.Waits = {0, 0};
	Scene.Play(1.5);
	Scene.Faces("half a second of an about-turn", Side * 120, 10);
	Scene.Play(3);
	// It turns at the end of a whole stride, which is at X = 150 and X = 0.
	Scene.IsAt("four and a half legs of 150 cm", 75, 0);
}

void ChasesStrikesAndSearches(FGuardtuneRow Sentry)
{
	Sentry.AwarenessModel = "constant";
	Sentry.AttackWindUp = 0.4;
	FScene Scene(Sentry, {{1500, 0, 0}, {0, 0, 0}});
	Scene.Play(2);
	Scene.Show(890, 0);
	// The meter fills at 1.5 a second, to 0.3 and then to 0.9.
	Scene.Reaches("investigate", 0.2);
	Scene.Reaches("chase", 0.4);
	Scene.IsAt("2.6 s of walking", 390, 0);
	Scene.Reaches("attack", (890 - 80 - 390) / 420.0);
	Scene.Play(0.36);
	Near("no blow during the wind-up", Stage.Damage, 0, 0);
	Scene.Play(0.08);
	Near("a blow after it", Stage.Damage, 100, 0);
	Scene.Play(1.32);
	Near("no blow during the cooldown and the next wind-up", Stage.Damage, 100, 0);
	Scene.Play(0.08);
	Near("a second blow", Stage.Damage, 200, 0);
	Scene.IsAt("stands to strike", 810, 0);

	Scene.Show(1280, 0);
	Scene.Play(0.02);
	Stage.bIsBlocked = true;
	Scene.Show(1280, -900);
	Scene.Reaches("search", (1280 - 50 - 810) / 420.0);
	Scene.Play(0.34);
	Scene.Faces("glances to its own side for a third of a second", 80, 5);
	Scene.Play(0.66);
	Scene.Faces("and then to the other", -80, 10);
	Scene.IsAt("looks round at the last known position", 1230, 0);
	// The search point is 300 cm to the right of that position, and so 304 cm away.
	Scene.Play(2);
	Scene.IsAt("a search point", 1272, 251);
	Scene.Reaches("patrol", 8 - 3);
	Scene.Play(2);
	Near("back to the stop that it was heading for", FVector::Dist2D(Scene.Body.Location, {1500, 0, 0}), 50, Centimetres);
	Near("no blow at a lost target", Stage.Damage, 200, 0);
}

void LeavesItsPostForANoise(const FGuardtuneRow& Sentry)
{
	FScene Scene(Sentry, {});
	Scene.Show(-350, 0);
	Scene.Play(8);
	Scene.Faces("two whole sweeps at its post", 0);
	Stage.bIsBlocked = true;
	Scene.Controller.PlayerNoise = 1;
	Scene.Reaches("investigate", 0.2);
	// From 9 degrees into its sweep, it has 153 to turn before it is within 18 of the noise.
	Scene.Play(0.6);
	Scene.IsAt("turns before it walks", 0, 0);
	Scene.Play(1.04);
	Scene.IsAt("walks to the noise", -150, 0);
}

void FailsOnlyAtTheFence(FGuardtuneRow Sentry)
{
	Sentry.AwarenessModel = "constant";
	Sentry.AwarenessDecay = 0;
	FScene Scene(Sentry, {{1900, 0, 0}, {0, 0, 0}}, 1490);
	Scene.Show(2150, 0);
	Scene.Reaches("chase", 0.6);
	Stage.bIsBlocked = true;
	Scene.Reaches("search", (2000 - 1580) / 420.0);
	Scene.IsAt("as near as it can get", 2000, 0);
}

void Wanders(const FGuardtuneRow& Brawler)
{
	// It walks at 100 cm/s, to a place 240 cm to the right of its stop.
	FScene Scene(Brawler, {{320, 0, 0}});
	Scene.Play(2);
	Scene.IsAt("half of the way", 160, 120);
}
} // namespace

void CheckBody(const FGuardtuneRow& Sentry, const FGuardtuneRow& Brawler)
{
	for (const int Side : {1, -1})
	{
		PatrolsWaitsAndSweeps(Sentry, Side);
		WalksThroughStopsWithNoWait(Sentry, Side);
	}
	ChasesStrikesAndSearches(Sentry);
	LeavesItsPostForANoise(Sentry);
	FailsOnlyAtTheFence(Sentry);
	Wanders(Brawler);
}
