// Stand-ins for the few parts of Unreal that the export and its README use. Each engine header is mapped to this one.
#ifndef UNREAL_STAND_INS
#define UNREAL_STAND_INS

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#define UCLASS(...)
#define USTRUCT(...)
#define UFUNCTION(...)
#define UPROPERTY(...)
#define GENERATED_BODY()
#define TEXT(Literal) Literal
#define TCHAR_TO_UTF8(Text) (Text)

using int32 = std::int32_t;

class FString
{
public:
	FString(const char* From = "") : Text(From) {}
	const char* operator*() const { return Text.c_str(); }

private:
	std::string Text;
};

template <typename T>
class TArray
{
public:
	TArray() = default;
	TArray(std::initializer_list<T> From) : Items(From) {}
	T& AddDefaulted_GetRef() { return Items.emplace_back(); }
	const T* GetData() const { return Items.data(); }
	int32 Num() const { return static_cast<int32>(Items.size()); }
	const T* begin() const { return GetData(); }
	const T* end() const { return GetData() + Num(); }

private:
	std::vector<T> Items;
};

template <typename T>
using TUniquePtr = std::unique_ptr<T>;

template <typename T, typename TArgument>
TUniquePtr<T> MakeUnique(const TArgument& Argument)
{
	return std::make_unique<T>(Argument);
}

class UObject {};
class UBlueprintFunctionLibrary : public UObject {};
struct FTableRowBase {};

template <typename T>
T* Cast(UObject* Object)
{
	return static_cast<T*>(Object);
}

template <typename T>
T* NewObject(UObject*)
{
	return new T();
}

class UDataTable : public UObject
{
public:
	std::map<std::string, FTableRowBase*> Rows;

	template <typename T>
	T* FindRow(const char* Name, const char*) const
	{
		return static_cast<T*>(Rows.at(Name));
	}
};

using FAISenseID = int;

struct UAISense
{
	template <typename TSense>
	static FAISenseID GetSenseID()
	{
		return TSense::ID;
	}
};

struct UAISense_Sight : UAISense { static constexpr FAISenseID ID = 1; };
struct UAISense_Hearing : UAISense { static constexpr FAISenseID ID = 2; };

struct FAISenseAffiliationFilter
{
	bool bDetectEnemies = false;
	bool bDetectNeutrals = false;
};

struct UAISenseConfig : UObject
{
	explicit UAISenseConfig(FAISenseID Sense) : ID(Sense) {}
	FAISenseID ID;
};

struct UAISenseConfig_Sight : UAISenseConfig
{
	UAISenseConfig_Sight() : UAISenseConfig(UAISense_Sight::ID) {}
	float SightRadius = 0;
	float LoseSightRadius = 0;
	float PeripheralVisionAngleDegrees = 0;
	FAISenseAffiliationFilter DetectionByAffiliation;
};

struct UAISenseConfig_Hearing : UAISenseConfig
{
	UAISenseConfig_Hearing() : UAISenseConfig(UAISense_Hearing::ID) {}
	float HearingRange = 0;
	FAISenseAffiliationFilter DetectionByAffiliation;
};

class UAIPerceptionComponent : public UObject
{
public:
	int Updates = 0;

	UAISenseConfig* GetSenseConfig(const FAISenseID& Sense) { return Configs[Sense]; }
	void ConfigureSense(UAISenseConfig& Config) { Configs[Config.ID] = &Config; }
	void RequestStimuliListenerUpdate() { Updates += 1; }

private:
	std::map<FAISenseID, UAISenseConfig*> Configs;
};

#endif
