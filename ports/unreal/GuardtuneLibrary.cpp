#include "GuardtuneLibrary.h"

#include "Perception/AIPerceptionComponent.h"
#include "Perception/AISenseConfig_Hearing.h"
#include "Perception/AISenseConfig_Sight.h"

namespace GuardtuneGlue
{
// This may run in a constructor, where an object must be given a name, and where senses have no IDs yet.
template <typename TConfig>
static TConfig& FindOrAddConfig(UAIPerceptionComponent& Perception, FName Name)
{
	TConfig* Config = nullptr;
	for (auto It = Perception.GetSensesConfigIterator(); It && Config == nullptr; ++It)
	{
		Config = Cast<TConfig>(*It);
	}
	if (Config == nullptr)
	{
		Config = NewObject<TConfig>(&Perception, Name);
	}
	// A player with no team is neutral, and by default only enemies are sensed.
	Config->DetectionByAffiliation.bDetectEnemies = true;
	Config->DetectionByAffiliation.bDetectNeutrals = true;
	return *Config;
}

static std::string Plain(const FString& Text)
{
	return std::string(TCHAR_TO_UTF8(*Text));
}

static std::vector<std::string> Plain(const TArray<FString>& Texts)
{
	std::vector<std::string> Result;
	for (const FString& Text : Texts)
	{
		Result.push_back(Plain(Text));
	}
	return Result;
}
} // namespace GuardtuneGlue

void UGuardtuneLibrary::ApplyToPerception(const FGuardtuneRow& Row, UAIPerceptionComponent* Perception)
{
	if (Perception == nullptr)
	{
		return;
	}
	auto& Sight = GuardtuneGlue::FindOrAddConfig<UAISenseConfig_Sight>(*Perception, TEXT("GuardtuneSight"));
	Sight.SightRadius = static_cast<float>(Row.SightRadius);
	Sight.LoseSightRadius = static_cast<float>(Row.LoseSightRadius);
	Sight.PeripheralVisionAngleDegrees = static_cast<float>(Row.PeripheralVisionAngleDegrees);
	// The engine has one cone, which must take in all of the guard's.
	for (const FGuardtuneCone& Cone : Row.SightCones)
	{
		const double Edge = Cone.Radius > 0 ? std::min(std::abs(std::remainder(Cone.Offset, 360.0)) + Cone.Fov / 2, 180.0) : 0;
		Sight.SightRadius = std::max(Sight.SightRadius, static_cast<float>(Cone.Radius));
		Sight.LoseSightRadius = std::max(Sight.LoseSightRadius, Sight.SightRadius);
		Sight.PeripheralVisionAngleDegrees = std::max(Sight.PeripheralVisionAngleDegrees, static_cast<float>(Edge));
	}
	Perception->ConfigureSense(Sight);

	auto& Hearing = GuardtuneGlue::FindOrAddConfig<UAISenseConfig_Hearing>(*Perception, TEXT("GuardtuneHearing"));
	Hearing.HearingRange = static_cast<float>(Row.HearingRange);
	Perception->ConfigureSense(Hearing);

	// Until then it has no world, and it reads its senses when it registers.
	if (Perception->IsRegistered())
	{
		Perception->RequestStimuliListenerUpdate();
	}
}

guardtune::Blueprint UGuardtuneLibrary::ToBlueprint(const FGuardtuneRow& Row)
{
	using GuardtuneGlue::Plain;
	guardtune::Blueprint Guard;
	Guard.unitsPerMetre = 100;
	Guard.awarenessModel = Plain(Row.AwarenessModel);
	Guard.numbers = {
		{"sight.fov", 2 * Row.PeripheralVisionAngleDegrees},
		{"sight.near_radius", Row.NearRadius},
		{"sight.chase_radius", Row.ChaseRadius},
		{"sight.detection_radius", Row.SightRadius},
		{"sight.lose_interest_radius", Row.LoseSightRadius},
		{"hearing.radius", Row.HearingRange},
		{"awareness.gain", Row.AwarenessGain},
		{"awareness.decay", Row.AwarenessDecay},
		{"awareness.lose_interest", Row.AwarenessLoseInterest},
		{"awareness.suspicious", Row.AwarenessSuspicious},
		{"awareness.chase", Row.AwarenessChase},
		{"move.patrol_speed", Row.MovePatrolSpeed},
		{"move.chase_speed", Row.MoveChaseSpeed},
		{"move.turn_rate", Row.MoveTurnRate},
		{"move.arrive_radius", Row.MoveArriveRadius},
		{"move.separation", Row.MoveSeparation},
		{"patrol.wait", Row.PatrolWait},
		{"patrol.sweep", Row.PatrolSweep},
		{"patrol.sweep_period", Row.PatrolSweepPeriod},
		{"patrol.wander_radius", Row.PatrolWanderRadius},
		{"patrol.wander_interval", Row.PatrolWanderInterval},
		{"search.duration", Row.SearchDuration},
		{"search.radius", Row.SearchRadius},
		{"search.spread", Row.SearchSpread},
		{"attack.range", Row.AttackRange},
		{"attack.wind_up", Row.AttackWindUp},
		{"attack.damage", Row.AttackDamage},
		{"attack.cooldown", Row.AttackCooldown},
		{"call_out.radius", Row.CallOutRadius},
		{"call_out.delay", Row.CallOutDelay},
		{"squad.spacing", Row.SquadSpacing},
		{"squad.cohesion", Row.SquadCohesion},
		{"squad.alignment", Row.SquadAlignment},
		{"squad.separation", Row.SquadSeparation},
		{"takedown.arc", Row.TakedownArc},
		{"takedown.range", Row.TakedownRange},
		{"takedown.time", Row.TakedownTime},
		{"fuzzy.calm", Row.FuzzyCalm},
	};
	for (const FGuardtuneNumber& Number : Row.BrainNumbers)
	{
		Guard.numbers["brain.numbers." + Plain(Number.Name)] = Number.Value;
	}
	for (const FGuardtuneCone& Cone : Row.SightCones)
	{
		Guard.cones.push_back({Cone.Fov, Cone.Radius, Cone.Gain, Cone.Offset});
	}
	for (const FGuardtuneTerm& Term : Row.FuzzyTerms)
	{
		const std::vector<double> Points(Term.Points.GetData(), Term.Points.GetData() + Term.Points.Num());
		Guard.terms.push_back({Plain(Term.Variable), Plain(Term.Name), Points});
	}
	for (const FGuardtuneRule& Rule : Row.FuzzyRules)
	{
		Guard.rules.push_back({Plain(Rule.Condition), Plain(Rule.Outcome), Rule.Weight});
	}
	for (const FGuardtuneState& State : Row.BrainStates)
	{
		Guard.states.push_back({Plain(State.Name), Plain(State.Action), Plain(State.Role)});
	}
	for (const FGuardtuneTransition& Transition : Row.BrainTransitions)
	{
		Guard.transitions.push_back({Plain(Transition.From), Plain(Transition.When), Plain(Transition.To)});
	}
	return Guard;
}
