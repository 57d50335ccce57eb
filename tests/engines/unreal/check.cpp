// Replays every row's trace, and tries the glue and the README's controller.
#include "conformance/GuardtuneConformance.h"

#include <cstdio>
#include <cstdlib>
#include <fstream>

#include "GuardtuneLibrary.h"

void CheckBody(const FGuardtuneRow& Sentry, const FGuardtuneRow& Brawler);

static void Expect(const std::string& What, bool bHolds)
{
	if (!bHolds)
	{
		std::fprintf(stderr, "failed: %s\n", What.c_str());
		std::exit(1);
	}
}

static std::string Trace(const std::string& Folder, const std::string& Name)
{
	std::ostringstream Text;
	Text << std::ifstream(Folder + "/conformance/" + Name + ".trace.txt").rdbuf();
	return Text.str();
}

static bool ChasesWithin3Seconds(guardtune::Brain Brain, double Distance, double Bearing)
{
	for (int Tick = 0; Tick < 180; ++Tick)
	{
		guardtune::Percept Percept;
		Brain.Look(Percept, Distance, Bearing);
		Percept.light = 1;
		Brain.Think(Percept, 1.0 / 60);
	}
	return Brain.Current().action == "chase";
}

int main(int, char** Arguments)
{
	UDataTable Table;
#include "Rows.inc"
	for (const auto& Entry : Table.Rows)
	{
		const auto& Name = Entry.first;
		const auto Guard = UGuardtuneLibrary::ToBlueprint(*Table.FindRow<FGuardtuneRow>(Name.c_str(), ""));
		const auto Result = guardtune::Replay(Guard, Trace(Arguments[1], Name));
		Expect(Name + ": " + Result.failure, Result.failure.empty());
		std::printf("%s: %d ticks agree, within %.9f\n", Name.c_str(), Result.ticks, Result.gap);
	}

	// The awkward profile's cone is 131 degrees by 12.3 m, and it hears for 6 m.
	UAIPerceptionComponent Perception;
	FGuardtuneRow Awkward = *Table.FindRow<FGuardtuneRow>("guard", "");
	UGuardtuneLibrary::ApplyToPerception(Awkward, &Perception);
	const guardtune::Brain Started(UGuardtuneLibrary::ToBlueprint(Awkward));
	const auto* Sight = Cast<UAISenseConfig_Sight>(Perception.Configs.at(1));
	const auto* Hearing = Cast<UAISenseConfig_Hearing>(Perception.Configs.at(2));
	Expect("sight", Sight->SightRadius == 1230 && Sight->LoseSightRadius == 1600);
	Expect("half the angle", Sight->PeripheralVisionAngleDegrees == 65.5f);
	Expect("hearing", Hearing->HearingRange == 600 && Started.Hears(590, 1) && !Started.Hears(200, 0.3));
	Expect("neutrals", Sight->DetectionByAffiliation.bDetectNeutrals && Perception.Updates == 1);

	FGuardtuneRow Sentry = *Table.FindRow<FGuardtuneRow>("guards-sentry", "");
	UGuardtuneLibrary::ApplyToPerception(Sentry, &Perception);
	Expect("a sense is changed in place", Sight->SightRadius == 1100);
	UAIPerceptionComponent InConstructor;
	InConstructor.bRegistered = false;
	UGuardtuneLibrary::ApplyToPerception(Sentry, &InConstructor);
	Expect("no world is needed", InConstructor.Configs.size() == 2 && InConstructor.Updates == 0);
	const auto SentryBrain = [&Sentry] { return guardtune::Brain(UGuardtuneLibrary::ToBlueprint(Sentry)); };
	Expect("inside the edge", ChasesWithin3Seconds(SentryBrain(), 400, -44));
	Expect("outside the edge", !ChasesWithin3Seconds(SentryBrain(), 400, 46));
	Expect("too far to chase", !ChasesWithin3Seconds(SentryBrain(), 720, 0));
	Sentry.ChaseRadius = 800;
	Expect("an edited column reaches the brain", ChasesWithin3Seconds(SentryBrain(), 720, 0));
	Sentry.BrainTransitions.AddDefaulted_GetRef().From = "nowhere";
	Expect("a broken row is reported", !SentryBrain().Problem().empty() && !ChasesWithin3Seconds(SentryBrain(), 400, 0));

	// The owl's longest cone reaches 18 m to its right, and another crosses straight behind.
	const FGuardtuneRow& Owl = *Table.FindRow<FGuardtuneRow>("guard_owl", "");
	const guardtune::Brain OwlBrain(UGuardtuneLibrary::ToBlueprint(Owl));
	guardtune::Percept Seen;
	Expect("a turned cone", OwlBrain.Look(Seen, 1500, 90) && !OwlBrain.Look(Seen, 1500, -90));
	UGuardtuneLibrary::ApplyToPerception(Owl, &Perception);
	Expect("sight takes in every cone", Sight->SightRadius == 1800 && Sight->PeripheralVisionAngleDegrees == 180);

	Awkward.AwarenessGain += 0.01;
	const auto Changed = guardtune::Replay(UGuardtuneLibrary::ToBlueprint(Awkward), Trace(Arguments[1], "guard"));
	Expect("a changed gain is noticed", !Changed.failure.empty());

	CheckBody(*Table.FindRow<FGuardtuneRow>("guards-sentry", ""), *Table.FindRow<FGuardtuneRow>("guards-brawler", ""));
}
