#pragma once

#include "CoreMinimal.h"
#include "GuardtuneBrain.h"
#include "GuardtuneRow.h"
#include "Kismet/BlueprintFunctionLibrary.h"

#include "GuardtuneLibrary.generated.h"

class UAIPerceptionComponent;

/** Hands a row of the exported DataTable to the engine's senses, and to the brain. */
UCLASS()
class UGuardtuneLibrary : public UBlueprintFunctionLibrary
{
	GENERATED_BODY()

public:
	/** Sets the component's sight and hearing, adding either sense if it is missing. It may be called in a constructor. */
	UFUNCTION(BlueprintCallable, Category = "Guardtune")
	static void ApplyToPerception(const FGuardtuneRow& Row, UAIPerceptionComponent* Perception);

	/** What a guardtune::Brain is made from. Its percepts are then in centimetres. */
	static guardtune::Blueprint ToBlueprint(const FGuardtuneRow& Row);
};
