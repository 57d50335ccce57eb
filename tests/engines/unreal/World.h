// Stand-ins for the actors and the navigation that the README's controller uses.
// The world is an open floor, with a fence along X = 2000 that no path crosses.
#ifndef UNREAL_WORLD_STAND_INS
#define UNREAL_WORLD_STAND_INS

#include "Unreal.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>

struct FRotator
{
	FRotator(double, double InYaw, double) : Yaw(InYaw) {}
	static double NormalizeAxis(double Angle) { return std::remainder(Angle, 360.0); }
	double Yaw;
};

struct FVector
{
	explicit FVector(double All) : FVector(All, All, All) {}
	FVector(double InX, double InY, double InZ) : X(InX), Y(InY), Z(InZ) {}
	FVector operator-(const FVector& Other) const { return {X - Other.X, Y - Other.Y, Z - Other.Z}; }
	bool Equals(const FVector& Other) const { return X == Other.X && Y == Other.Y && Z == Other.Z; }
	double Size2D() const { return std::hypot(X, Y); }
	FRotator Rotation() const { return {0, std::atan2(Y, X) * 180 / M_PI, 0}; }
	static double Dist2D(const FVector& From, const FVector& To) { return (To - From).Size2D(); }
	static const FVector ZeroVector;
	double X, Y, Z;
};
inline const FVector FVector::ZeroVector(0);

class APawn;

// Not Unreal's: what a test arranges. The random draws are fixed, so that it can work out where a guard goes.
struct FStage
{
	static constexpr double Fence = 2000;
	APawn* Player = nullptr;
	bool bIsBlocked = false;
	bool bDraw = true;
	double Damage = 0;
};
inline FStage Stage;

struct FMath
{
	static double Abs(double Value) { return std::abs(Value); }
	static double Sin(double Angle) { return std::sin(Angle); }
	static double DegreesToRadians(double Angle) { return Angle * M_PI / 180; }
	static double Max(double A, double B) { return std::max(A, B); }
	static double Clamp(double Value, double Low, double High) { return std::clamp(Value, Low, High); }
	static bool RandBool() { return Stage.bDraw; }
	static int32 RandRange(int32, int32 High) { return High; }
};

struct FTimerHandle {};

struct FTimerManager
{
	template <typename T>
	void SetTimer(FTimerHandle&, T* Object, void (T::*Method)(), float InRate, bool bLoop)
	{
		Fire = [=] { (Object->*Method)(); };
		Rate = bLoop ? InRate : 0;
	}

	std::function<void()> Fire;
	float Rate = 0;
};

class APawn : public UObject
{
public:
	FVector GetActorLocation() const { return Location; }
	FVector GetVelocity() const { return FVector::ZeroVector; }
	FRotator GetActorRotation() const { return Rotation; }
	void SetActorRotation(FRotator To) { Rotation = To; }

	bool bUseControllerRotationYaw = true;
	// As in the engine, a pawn's origin is the middle of its capsule.
	FVector Location = {0, 0, 90};
	FRotator Rotation = {0, 0, 0};
};

struct UCharacterMovementComponent
{
	float MaxWalkSpeed = 600;
	bool bOrientRotationToMovement = true;
	bool bRequestedMoveUseAcceleration = true;
};

class ACharacter : public APawn
{
public:
	UCharacterMovementComponent* GetCharacterMovement() { return &Movement; }

private:
	UCharacterMovementComponent Movement;
};

namespace EPathFollowingStatus
{
enum Type { Idle, Moving };
}

class AAIController : public UObject
{
public:
	void Possess(ACharacter* InPawn) { Character = InPawn; }
	ACharacter* GetCharacter() const { return Character; }
	FTimerManager& GetWorldTimerManager() { return Timers; }
	bool LineOfSightTo(const APawn*) const { return !Stage.bIsBlocked; }
	EPathFollowingStatus::Type GetMoveStatus() const { return Status; }
	FVector GetImmediateMoveDestination() const { return PathEnd; }
	void StopMovement() { Status = EPathFollowingStatus::Idle; }

	void MoveToLocation(const FVector& Dest, float AcceptanceRadius, bool)
	{
		PathEnd = {std::min(Dest.X, FStage::Fence), Dest.Y, 0};
		Acceptance = AcceptanceRadius;
		Status = EPathFollowingStatus::Moving;
		Advance(0);
	}

	// Not Unreal's: it walks straight for one frame, as path following would have it do.
	void Advance(double Seconds)
	{
		const FVector Rest = PathEnd - Character->Location;
		if (Status == EPathFollowingStatus::Moving && Rest.Size2D() > Acceptance)
		{
			const double Share = std::min(Character->GetCharacterMovement()->MaxWalkSpeed * Seconds / Rest.Size2D(), 1.0);
			Character->Location.X += Rest.X * Share;
			Character->Location.Y += Rest.Y * Share;
		}
		if (FVector::Dist2D(Character->Location, PathEnd) <= Acceptance)
		{
			StopMovement();
		}
	}

private:
	ACharacter* Character = nullptr;
	FTimerManager Timers;
	EPathFollowingStatus::Type Status = EPathFollowingStatus::Idle;
	FVector PathEnd = FVector::ZeroVector;
	double Acceptance = 0;
};

struct UGameplayStatics
{
	static APawn* GetPlayerPawn(const UObject*, int32) { return Stage.Player; }

	static void ApplyDamage(const APawn* Damaged, float Damage, AAIController*, APawn*, std::nullptr_t)
	{
		Stage.Damage += Damaged == Stage.Player ? Damage : 0;
	}
};

struct UNavigationPath
{
	bool IsValid() const { return true; }
	bool IsPartial() const { return bPartial; }
	double GetPathLength() const { return Length; }

	bool bPartial;
	double Length;
};

struct UNavigationSystemV1
{
	static UNavigationPath* FindPathToLocationSynchronously(UObject*, const FVector& From, const FVector& To)
	{
		static UNavigationPath Path;
		Path = {To.X > FStage::Fence, FVector::Dist2D(From, To)};
		return &Path;
	}

	static bool K2_ProjectPointToNavigation(UObject*, const FVector& Point, FVector& Out, std::nullptr_t, std::nullptr_t, FVector)
	{
		Out = {Point.X, Point.Y, 0};
		return true;
	}

	static bool K2_GetRandomReachablePointInRadius(UObject*, const FVector& Origin, FVector& Out, float Radius)
	{
		Out = {Origin.X, Origin.Y + 0.6 * Radius, 0};
		return true;
	}
};

#endif
