#pragma once

#include "CoreMinimal.h"
#include "Engine/DataTable.h"

#include "GuardtuneRow.generated.h"

/** One more view cone. */
USTRUCT(BlueprintType)
struct FGuardtuneCone
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Guardtune")
	FString Name;

	/** Its whole angle (degrees). */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Guardtune")
	double Fov = 0;

	/** Its length; 0 is no cone (centimetres). */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Guardtune")
	double Radius = 0;

	/** Scales the alarm of what is seen in it. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Guardtune")
	double Gain = 1;

	/** How far it is turned to the guard's right (degrees). */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Guardtune")
	double Offset = 0;
};

/** A word for a range of one fuzzy variable. Those of speed are in metres a second. */
USTRUCT(BlueprintType)
struct FGuardtuneTerm
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Guardtune")
	FString Variable;

	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Guardtune")
	FString Name;

	/** Three for a triangle, or four for a trapezoid. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Guardtune")
	TArray<double> Points;
};

/** One fuzzy rule. */
USTRUCT(BlueprintType)
struct FGuardtuneRule
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Guardtune")
	FString Name;

	/** Terms such as distance.near, with each and, or and not after its operands. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Guardtune")
	TArray<FString> Condition;

	/** The term of alarm that it argues for. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Guardtune")
	FString Outcome;

	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Guardtune")
	double Weight = 0;
};

/** One of a brain's own thresholds. */
USTRUCT(BlueprintType)
struct FGuardtuneNumber
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Guardtune")
	FString Name;

	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Guardtune")
	double Value = 0;
};

/** One state of a brain. */
USTRUCT(BlueprintType)
struct FGuardtuneState
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Guardtune")
	FString Name;

	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Guardtune")
	FString Action;

	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Guardtune")
	FString Role;
};

/** One way out of a state. */
USTRUCT(BlueprintType)
struct FGuardtuneTransition
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Guardtune")
	FString From;

	/** Each a flag or a comparison, perhaps after not. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Guardtune")
	TArray<FString> When;

	/** The state to enter afresh; empty to carry on. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Guardtune")
	FString To;
};

/** One kind of guard: a row of the exported DataTable. */
USTRUCT(BlueprintType)
struct FGuardtuneRow : public FTableRowBase
{
	GENERATED_BODY()

	/** Half the angle of the view cone (degrees). */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Sight")
	double PeripheralVisionAngleDegrees = 0;

	/** Sees in any direction, and into cover, this close (centimetres). */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Sight")
	double NearRadius = 0;

	/** Starts a chase only this close (centimetres). */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Sight")
	double ChaseRadius = 0;

	/** Length of the view cone (centimetres). */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Sight")
	double SightRadius = 0;

	/** Length of the view cone in a chase (centimetres). */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Sight")
	double LoseSightRadius = 0;

	/** The cones that it has besides that one. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Sight")
	TArray<FGuardtuneCone> SightCones;

	/** How far a noise of 1 carries along the floor (centimetres). */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Hearing")
	double HearingRange = 0;

	/** What sets the pace of the meter: fuzzy, constant or instant. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Awareness")
	FString AwarenessModel;

	/** How fast awareness fills at full alarm (a second). */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Awareness")
	double AwarenessGain = 0;

	/** How fast awareness drains (a second). */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Awareness")
	double AwarenessDecay = 0;

	/** Awareness at which it gives up. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Awareness")
	double AwarenessLoseInterest = 0;

	/** Awareness at which it turns wary. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Awareness")
	double AwarenessSuspicious = 0;

	/** Awareness at which it chases. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Awareness")
	double AwarenessChase = 0;

	/** Speed when not chasing (centimetres a second). */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Move")
	double MovePatrolSpeed = 0;

	/** Speed in a chase (centimetres a second). */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Move")
	double MoveChaseSpeed = 0;

	/** Fastest turn (degrees a second). */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Move")
	double MoveTurnRate = 0;

	/** A place counts as reached this close (centimetres). */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Move")
	double MoveArriveRadius = 0;

	/** Gap kept from other guards; 0 is none (centimetres). */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Move")
	double MoveSeparation = 0;

	/** Time spent at each stop (seconds). */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Patrol")
	double PatrolWait = 0;

	/** Whole angle that the gaze covers at a stop (degrees). */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Patrol")
	double PatrolSweep = 0;

	/** Time for one sweep, there and back (seconds). */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Patrol")
	double PatrolSweepPeriod = 0;

	/** How far a wanderer strays from its route's points (centimetres). */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Patrol")
	double PatrolWanderRadius = 0;

	/** A wanderer changes its mind this often; 0 is never (seconds). */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Patrol")
	double PatrolWanderInterval = 0;

	/** Time spent searching (seconds). */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Search")
	double SearchDuration = 0;

	/** How it picks where to look: random or occupancy. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Search")
	FString SearchMethod;

	/** How far it looks around the last known position (centimetres). */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Search")
	double SearchRadius = 0;

	/** How fast an occupancy search widens (centimetres a second). */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Search")
	double SearchSpread = 0;

	/** Reach (centimetres). */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Attack")
	double AttackRange = 0;

	/** Time in range before a blow lands (seconds). */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Attack")
	double AttackWindUp = 0;

	/** Health that a blow takes. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Attack")
	double AttackDamage = 0;

	/** Pause after a blow (seconds). */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Attack")
	double AttackCooldown = 0;

	/** What a call-out does: alert or catch. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Call Out")
	FString CallOutEffect;

	/** How far an alert carries; 0 is nowhere (centimetres). */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Call Out")
	double CallOutRadius = 0;

	/** Time for a call-out to get through (seconds). */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Call Out")
	double CallOutDelay = 0;

	/** Gap that a follower keeps (centimetres). */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Squad")
	double SquadSpacing = 0;

	/** Pull towards its place behind the leader (a second). */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Squad")
	double SquadCohesion = 0;

	/** Share of the squad's velocity that it copies. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Squad")
	double SquadAlignment = 0;

	/** Push from a squadmate on the same spot (centimetres a second). */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Squad")
	double SquadSeparation = 0;

	/** Angle behind it that is open to a takedown; 0 is none (degrees). */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Takedown")
	double TakedownArc = 0;

	/** How close a takedown must be (centimetres). */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Takedown")
	double TakedownRange = 0;

	/** How long a takedown holds the intruder up (seconds). */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Takedown")
	double TakedownTime = 0;

	/** How strongly alarm is none always holds. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Fuzzy")
	double FuzzyCalm = 0;

	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Fuzzy")
	TArray<FGuardtuneTerm> FuzzyTerms;

	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Fuzzy")
	TArray<FGuardtuneRule> FuzzyRules;

	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Brain")
	TArray<FGuardtuneNumber> BrainNumbers;

	/** A guard starts in the first. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Brain")
	TArray<FGuardtuneState> BrainStates;

	/** Of those that leave the current state, the first whose tests all hold decides. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Brain")
	TArray<FGuardtuneTransition> BrainTransitions;

	/** The version of this layout. */
	UPROPERTY(VisibleAnywhere, BlueprintReadOnly, Category = "Export")
	int32 Format = 1;

	/** The tier of the ladder; empty if there is none. */
	UPROPERTY(VisibleAnywhere, BlueprintReadOnly, Category = "Export")
	FString Tier;

	/** The kind, as levels name it; empty for the base profile. */
	UPROPERTY(VisibleAnywhere, BlueprintReadOnly, Category = "Export")
	FString Kind;

	/** The level that it is for; empty if it is for any. */
	UPROPERTY(VisibleAnywhere, BlueprintReadOnly, Category = "Export")
	FString Level;

	/** The guard of that level whose own values it has, by name or number; empty for any other. */
	UPROPERTY(VisibleAnywhere, BlueprintReadOnly, Category = "Export")
	FString Guard;

	/** The run or profile, and the version of guardtune. */
	UPROPERTY(VisibleAnywhere, BlueprintReadOnly, Category = "Export")
	FString MadeFrom;
};
